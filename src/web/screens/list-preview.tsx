import { useEffect, useRef, useState } from 'preact/hooks';
import type { Message, MessageId } from '../../i18n/messages.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Card as Entry } from '../../protocol/messages.js';
import type { Languages } from '../../words/languages.js';
import { type List, listOf } from '../../words/lists/entries.js';
import { proposedLanguages } from '../../words/lists/guess-language.js';
import type { ListOptions } from '../../words/lists/read.js';
import { notationOf } from '../../words/lists/shown-notation.js';
import { MAX_LINES_PER_CARD, type Table } from '../../words/lists/table.js';
import { Details } from '../parts/card-details.js';
import { Button, Field } from '../parts/form.js';
import { Card, Title } from '../parts/layout.js';
import { ListColumns } from '../parts/list-columns.js';
import { EDITOR, setDraft } from '../state/draft.js';
import { linkedId, replaceHash } from '../state/links.js';
import {
  closePreview,
  forgetList,
  type ListSource,
  listOptions,
  listPurpose,
  listSource,
} from '../state/list-source.js';
import { errorText, languageName, rich, t } from '../text.js';
import { Languages as LanguageChoice } from './deck-editor.js';
import { mayDiscardDraft } from './editor/save.js';

const FIRST_SHOWN = 20;
const SHOWN_REMARKS = 20;
/** These notes name a flag of the terminal, so the page has its own wording. */
const ON_THE_PAGE: Partial<Record<MessageId, MessageId>> = {
  'note.unused-column': 'preview.unused-column',
  'note.numbered-column': 'preview.numbered-column',
  'note.joined-lines': 'preview.joined-lines',
  'note.mixed-languages': 'preview.mixed-languages',
  'note.encoding': 'preview.encoding',
  'note.other-sheets': 'preview.other-sheets',
};

/** After an error, the last table and list stay, so that the choice that caused it can be undone. */
interface Reading {
  options?: ListOptions;
  table?: Table;
  list?: List;
  sheets?: string[];
  error?: unknown;
}

/** Shows how a list was understood, and lets the user correct that before it becomes a deck. */
export function ListPreview({ source }: { source: ListSource }) {
  const options = listOptions.value;
  const change = (changed: ListOptions) => {
    listOptions.value = { ...listOptions.value, ...changed };
  };
  const { table, list, sheets, error, options: readWith } = useReading(source, options);
  const proposed = list && proposedLanguages(list);
  const from = options.from ?? proposed?.from ?? '';
  const to = options.to ?? proposed?.to ?? '';
  const languageFields = useRef<HTMLDivElement>(null);
  const accept = async () => {
    // The last change may still be being read.
    const latest = readWith === options && list ? list : listOf(await source.table(options), options);
    const languages = { from: latest.from ?? from, to: latest.to ?? to };
    if (!languages.from || !languages.to) {
      languageFields.current?.querySelector<HTMLElement>(`[name=${languages.from ? 'to' : 'from'}]`)?.focus();
      throw new Error(t('preview.needs-languages'));
    }
    if (source.accept) await source.accept(latest, languages);
    else if (listPurpose.value) await listPurpose.value.save(source.name, latest, languages);
    else {
      if (!mayDiscardDraft()) return;
      setDraft({ name: source.name, ...languages, entries: latest.entries, remarks: remarksOf(latest) });
      if (linkedId('import')) replaceHash(EDITOR);
    }
    // An import takes a while, and the user may have moved on.
    if (listSource.value !== source) return;
    forgetList();
    if (linkedId('import')) closePreview();
  };
  return (
    <>
      <Title>{t('preview.title')}</Title>
      <section class="card stack">
        {source.Choices && <source.Choices />}
        <div
          ref={languageFields}
          onChange={({ target }) => {
            const { name, value } = target as HTMLSelectElement;
            change({ [name]: value });
          }}
        >
          <LanguageChoice from={from} to={to} />
        </div>
        {list && !(list.from && list.to) && (
          <small>{t(from && to ? 'preview.check-languages' : 'preview.needs-languages')}</small>
        )}
        {sheets && (
          <label>
            {t('list.sheet')}
            <select
              value={options.sheet ?? sheets[0]}
              onChange={({ currentTarget }) =>
                change({ sheet: currentTarget.value, roles: {}, header: undefined, linesPerCard: undefined })
              }
            >
              {sheets.map((sheet) => (
                <option key={sheet} value={sheet}>
                  {sheet}
                </option>
              ))}
            </select>
          </label>
        )}
        {(table?.encoding || (error && !table)) && (
          <Field
            label={t('list.encoding')}
            required={false}
            defaultValue={options.encoding}
            placeholder={table?.encoding}
            onChange={({ currentTarget }) => change({ encoding: currentTarget.value.trim() || undefined })}
          />
        )}
        {list?.linesPerCard && (
          <label>
            {t('preview.lines-per-card')}
            <select
              value={options.linesPerCard ?? list.linesPerCard}
              onChange={({ currentTarget }) =>
                change({ linesPerCard: Number(currentTarget.value), roles: {} })
              }
            >
              {Array.from({ length: MAX_LINES_PER_CARD }, (_, at) => at + 1).map((count) => (
                <option key={count} value={count}>
                  {count}
                </option>
              ))}
            </select>
          </label>
        )}
        {table && !table.header && (
          <label class="check">
            <input
              type="checkbox"
              checked={options.header ?? list?.header}
              onChange={({ currentTarget }) => change({ header: currentTarget.checked })}
            />
            {t('preview.header')}
          </label>
        )}
        {list && (
          <ListColumns
            columns={list.columns}
            chosen={options.roles ?? {}}
            choose={(roles) => change({ roles })}
          />
        )}
      </section>
      {list && !error && <Entries list={list} languages={{ from, to }} />}
      <div class="actions list-actions">
        {source.Status && <source.Status />}
        {Boolean(error) && (
          <p class="error" role="alert">
            {withFieldName(error)}
          </p>
        )}
        {list && !error && (
          <Button class="primary" run={accept}>
            {t(source.action ?? 'preview.continue')}
          </Button>
        )}
        <Button run={closePreview}>{t('action.cancel')}</Button>
        <span role="status">{readWith !== options && t('preview.reading')}</span>
      </div>
    </>
  );
}

function useReading(source: ListSource, options: ListOptions): Reading {
  const [reading, setReading] = useState<Reading>({});
  useEffect(() => {
    let isWanted = true;
    const update = (next: Reading) => isWanted && setReading((last) => ({ ...last, ...next }));
    source
      .table(options)
      .then((table) => {
        update({ table, ...(table.sheets && { sheets: table.sheets }) });
        const list = listOf(table, options);
        const notes = [...list.notes, ...(source.remarks?.(list) ?? [])];
        update({ options, list: { ...list, notes }, error: undefined });
      })
      .catch((error) => update({ options, error }));
    return () => {
      isWanted = false;
    };
  }, [source, options]);
  return reading;
}

function Entries({ list, languages }: { list: List; languages: Languages }) {
  const [shown, setShown] = useState(FIRST_SHOWN);
  const remarks = remarksOf(list);
  return (
    <Card title={t('deck.size', { count: list.entries.length })}>
      {remarks.length > 0 && (
        <ul class="remarks">
          {remarks.slice(0, SHOWN_REMARKS).map((remark) => (
            <li key={remark}>{remark}</li>
          ))}
          {remarks.length > SHOWN_REMARKS && (
            <li>{t('preview.more-remarks', { count: remarks.length - SHOWN_REMARKS })}</li>
          )}
        </ul>
      )}
      <ol class="rows list-entries">
        {list.entries.slice(0, shown).map((entry) => (
          <EntryRow key={entry.word} entry={entry} languages={languages} />
        ))}
      </ol>
      {list.entries.length > shown && (
        <Button class="plain" run={() => setShown(2 * shown)}>
          {t('action.show-more')}
        </Button>
      )}
    </Card>
  );
}

function EntryRow({ entry, languages }: { entry: Entry; languages: Languages }) {
  const { accepted, labels } = notationOf(entry, languages);
  const listed = (texts: string[]) => <bdi lang={languages.to}>{texts.join('; ')}</bdi>;
  return (
    <li>
      <span class="grow">
        <b>
          <bdi lang={languages.from}>{entry.word}</bdi>
        </b>
        <Details card={entry} {...languages} />
      </span>
      <span class="grow">
        {entry.answers.length > 0 ? (
          listed(entry.answers)
        ) : (
          <span class="soft">{t('preview.to-translate')}</span>
        )}
        {accepted.length > 0 && <small>{rich('preview.accepts', { answers: listed(accepted) })}</small>}
        {labels.length > 0 && <small>{rich('preview.labels', { labels: listed(labels) })}</small>}
      </span>
    </li>
  );
}

function remarksOf({ notes, skipped }: List): string[] {
  return [
    ...notes.map(({ id, params }: Message) => t(ON_THE_PAGE[id] ?? id, withLanguageNames(params))),
    ...skipped.map(({ line, reason }) => t('list.skipped', { line, reason })),
  ];
}

/** The terminal names a language by its code, as its flags do. */
function withLanguageNames(params: Message['params']): Message['params'] {
  const names = ['language', 'likely'].flatMap((key) =>
    params?.[key] ? [[key, languageName(String(params[key]))]] : [],
  );
  return { ...params, ...Object.fromEntries(names) };
}

/** The reader's errors advise `--encoding`, which is a field here. */
function withFieldName(error: unknown): string {
  if (!(error instanceof QuizzleError)) return errorText(error);
  return t(error.reason, { ...error.params, option: { id: 'preview.encoding-field' } });
}
