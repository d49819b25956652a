import { useRef } from 'preact/hooks';
import { messageOf } from '../../base/failure.js';
import { inEnglish } from '../../i18n/messages.js';
import { Field, Form } from '../parts/form.js';
import { Card } from '../parts/layout.js';
import { setDraft } from '../state/draft.js';
import { Languages } from './deck-editor.js';

/** The reader's advice names the command line's flags, which are fields here. */
function withoutFlags(advice: string): string {
  return advice.replace(/--(columns|sheet|encoding)\b/g, '“$1” (under More options)');
}

export function NewList() {
  const picker = useRef<HTMLInputElement>(null);
  const take = () => picker.current?.form?.requestSubmit();
  return (
    <Card title="Bring your own list">
      <Form
        submit={async (field) => {
          const file = picker.current?.files?.[0];
          if (!file && !field('pasted').trim()) throw new Error('Choose a file, or paste a list.');
          const optional = (name: string) => field(name).trim() || undefined;
          const options = {
            from: field('from'),
            to: field('to'),
            columns: optional('columns')
              ?.split(',')
              .map((column) => column.trim()),
            sheet: optional('sheet'),
            encoding: optional('encoding'),
          };
          // The readers are several times the size of the rest of the page.
          const { listOfBytes } = await import('../../words/lists/read.js');
          const bytes = file
            ? new Uint8Array(await file.arrayBuffer())
            : new TextEncoder().encode(field('pasted'));
          const { entries, skipped, notes } = await listOfBytes(
            bytes,
            file ? options : { ...options, encoding: 'utf-8' },
          ).catch((error) => {
            throw new Error(withoutFlags(messageOf(error)));
          });
          const remarks = [
            ...notes.map(inEnglish).map(withoutFlags),
            ...skipped.map(({ line, reason }) => `Skipped line ${line}: ${inEnglish(reason)}.`),
          ];
          setDraft({ ...options, name: file?.name.replace(/\.\w+$/, '') ?? '', entries, remarks });
        }}
      >
        <Languages from="it" to="en" />
        <label
          class="drop"
          onDragOver={(event) => event.preventDefault()}
          onDrop={(event) => {
            event.preventDefault();
            if (picker.current && event.dataTransfer) picker.current.files = event.dataTransfer.files;
            take();
          }}
        >
          Drop a file here: Excel, CSV, Anki or text
          <input ref={picker} type="file" onChange={take} />
        </label>
        <label>
          Or paste a list
          <textarea
            name="pasted"
            rows={4}
            placeholder={'cane = dog\ngatto = cat'}
            spellcheck={false}
            onInput={() => picker.current && Object.assign(picker.current, { value: '' })}
          />
        </label>
        <details>
          <summary>More options</summary>
          <div class="fields">
            <Field label="Columns" name="columns" placeholder="1,2" required={false} />
            <Field label="Sheet" name="sheet" required={false} />
            <Field label="Encoding" name="encoding" required={false} />
          </div>
        </details>
        <button type="submit" class="accent">
          Preview
        </button>
      </Form>
    </Card>
  );
}
