import { useRef } from 'preact/hooks';
import type { Message, MessageId } from '../../i18n/messages.js';
import { QuizzleError } from '../../protocol/errors.js';
import { Field, Form } from '../parts/form.js';
import { Card } from '../parts/layout.js';
import { setDraft } from '../state/draft.js';
import { t } from '../text.js';
import { Languages } from './deck-editor.js';

/** The reader's advice names the command line's flags, such as `--sheet`, which are fields here. */
function withFieldNames({ id, params = {} }: Message): string {
  const option = { id: 'list.option', params: { flag: String(params.option).slice(2) } } satisfies Message;
  return t(id, { ...params, option });
}

export function NewList() {
  const picker = useRef<HTMLInputElement>(null);
  const take = () => picker.current?.form?.requestSubmit();
  return (
    <Card title={t('list.title')}>
      <Form
        submit={async (field) => {
          const file = picker.current?.files?.[0];
          if (!file && !field('pasted').trim()) throw new Error(t('list.nothing-given'));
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
            throw error instanceof QuizzleError
              ? new Error(withFieldNames({ id: error.reason as MessageId, params: error.params }))
              : error;
          });
          const remarks = [
            ...notes.map(withFieldNames),
            ...skipped.map(({ line, reason }) => t('list.skipped', { line, reason })),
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
          {t('list.drop')}
          <input ref={picker} type="file" onChange={take} />
        </label>
        <label>
          {t('list.paste')}
          <textarea
            name="pasted"
            rows={4}
            placeholder={t('list.example')}
            spellcheck={false}
            onInput={() => picker.current && Object.assign(picker.current, { value: '' })}
          />
        </label>
        <details>
          <summary>{t('list.more-options')}</summary>
          <div class="fields">
            <Field label={t('list.columns')} name="columns" placeholder="1,2" required={false} />
            <Field label={t('list.sheet')} name="sheet" required={false} />
            <Field label={t('list.encoding')} name="encoding" required={false} />
          </div>
        </details>
        <button type="submit" class="accent">
          {t('list.preview')}
        </button>
      </Form>
    </Card>
  );
}
