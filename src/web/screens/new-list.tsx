import { signal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { QuizzleError } from '../../protocol/errors.js';
import { isPackageName } from '../../words/anki/source.js';
import type { Table } from '../../words/lists/table.js';
import { FileChoice } from '../parts/file-choice.js';
import { Form } from '../parts/form.js';
import { useLoaded } from '../parts/hooks.js';
import { Card } from '../parts/layout.js';
import { ProgressBar, withProgress } from '../parts/progress-bar.js';
import {
  closePreview,
  keepPastedList,
  type ListPurpose,
  type ListSource,
  listSource,
  openPreview,
  pastedList,
} from '../state/list-source.js';
import { t } from '../text.js';

/** The readers and the preview are loaded only for those who bring a list. */
const loadPreview = () => import('./list-preview.js');

const readShare = signal<number | undefined>(undefined);

function openPackage(file: File, purpose: ListPurpose | undefined) {
  return withProgress(readShare, async (onProgress) => {
    const [{ sourceOfPackage }] = await Promise.all([import('./anki-package.js'), loadPreview()]);
    openPreview(await sourceOfPackage(file, onProgress), purpose);
  });
}

export function NewList({ purpose }: { purpose?: ListPurpose }) {
  const picker = useRef<HTMLInputElement>(null);
  const take = () => picker.current?.form?.querySelector<HTMLElement>('[type=submit]')?.click();
  return (
    <Card title={t('list.title')}>
      <Form
        submit={async (field) => {
          const file = picker.current?.files?.[0];
          if (!file && !field('pasted').trim()) throw new Error(t('list.nothing-given'));
          if (file && isPackageName(file.name)) return openPackage(file, purpose);
          const bytes = file
            ? new Uint8Array(await file.arrayBuffer())
            : new TextEncoder().encode(field('pasted'));
          const source = sourceOf(file?.name.replace(/\.\w+$/, '') ?? '', bytes);
          await Promise.all([loadPreview(), source.table({}).catch(unlessEncodingHelps)]);
          openPreview(source, purpose);
        }}
      >
        <FileChoice label={t('list.drop')} input={picker} choose={take} />
        <ProgressBar label={t('anki.reading')} share={readShare} />
        <label>
          {t('list.paste')}
          <textarea
            name="pasted"
            rows={4}
            defaultValue={pastedList()}
            placeholder={t('list.example')}
            spellcheck={false}
            onInput={({ currentTarget }) => {
              keepPastedList(currentTarget.value);
              if (picker.current) picker.current.value = '';
            }}
          />
        </label>
        <button type="submit" class="accent">
          {t('list.preview')}
        </button>
      </Form>
    </Card>
  );
}

/** The screen at `#import=NAME`. A reload forgets the file, and leads back to where one is chosen. */
export function LinkedPreview() {
  const [screen] = useLoaded(loadPreview);
  const source = listSource.value;
  useEffect(() => {
    if (!source) closePreview();
  }, [source]);
  return screen && source ? <screen.ListPreview source={source} /> : null;
}

function sourceOf(name: string, bytes: Uint8Array): ListSource {
  let last: { key: string; table: Table } | undefined;
  return {
    name,
    async table(options) {
      const { tableOfBytes } = await import('../../words/lists/read.js');
      // The languages matter to the table only where they suggest its encoding.
      const keyFor = (table: Table) =>
        [options.sheet, options.encoding, ...(table.encoding ? [options.from, options.to] : [])].join();
      if (last && last.key === keyFor(last.table)) return last.table;
      const table = await tableOfBytes(bytes, options);
      last = { key: keyFor(table), table };
      return table;
    },
  };
}

/** The preview has the field in which to name an encoding. */
function unlessEncodingHelps(error: unknown): void {
  if (!(error instanceof QuizzleError && error.reason === 'list-nul-bytes')) throw error;
}
