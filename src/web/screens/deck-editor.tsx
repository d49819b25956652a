import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Languages as LanguagePair } from '../../words/languages.js';
import { Button, Field, Form } from '../parts/form.js';
import { Title } from '../parts/layout.js';
import { changeDraft, type Draft, isDraftKept } from '../state/draft.js';
import { languageName, t } from '../text.js';
import { RowList } from './editor/row-list.js';
import { type CheckedRows, checkRows, rowCount } from './editor/rows.js';
import { mayDiscardDraft, saveDraft } from './editor/save.js';

const SHOWN_REMARKS = 3;
const LANGUAGES =
  'ar bg ca cs cy da de el en es et fa fi fr ga he hi hr hu id it ja ko la lt lv nb nl pl pt ro ru sk sl sr sv sw th tr uk vi zh'.split(
    ' ',
  );

/** An empty code leaves that language for the user to choose. */
export function Languages({ from, to }: LanguagePair) {
  const codes = [...new Set([...LANGUAGES, from, to])]
    .filter(Boolean)
    .sort((a, b) => languageName(a).localeCompare(languageName(b)));
  const choice = (label: string, name: string, first: string) => (
    <label>
      {label}
      <select name={name}>
        {!first && (
          <option value="" selected disabled>
            {t('preview.choose-language')}
          </option>
        )}
        {codes.map((code) => (
          <option key={code} value={code} selected={code === first}>
            {languageName(code)}
          </option>
        ))}
      </select>
    </label>
  );
  return (
    <div class="fields">
      {choice(t('editor.words-in'), 'from', from)}
      {choice(t('editor.answers-in'), 'to', to)}
    </div>
  );
}

/** `close` is given what there is to say about a save: the deck's size, and each row that did not become a card. */
export function DeckEditor({ draft, close }: { draft: Draft; close(report?: string[]): void }) {
  const [progress, setProgress] = useState('');
  const [problems, setProblems] = useState<CheckedRows['problems']>();
  useLayoutEffect(() => void scrollTo(0, 0), []);
  const isAnywayPressed = useRef(false);
  const save = async () => {
    const isConfirmed = isAnywayPressed.current;
    isAnywayPressed.current = false;
    const { cards, problems: found, empty } = await checkRows(draft);
    // Only the problems that the user has been shown can be passed over.
    const isSeen = isConfirmed && [...found.keys()].every((row) => problems?.has(row));
    if (found.size > 0 && !isSeen) return setProblems(found);
    const { deck, entries, untranslated } = await saveDraft(draft, cards, (done, total) =>
      setProgress(t('editor.translating', { done, total })),
    );
    close([
      t('editor.saved', { deck, count: entries }),
      ...Array.from(found.values(), (problem) => t(problem)),
      ...empty.map((row) => t('editor.row-empty', { number: row + 1 })),
      ...untranslated.map((word) => t('editor.row-untranslated', { word })),
    ]);
  };
  const cancel = () => mayDiscardDraft() && close();
  return (
    <>
      <Title>{t('deck.size', { count: rowCount(draft) - (draft.removed?.length ?? 0) })}</Title>
      <Form class="card stack editor" submit={() => save().finally(() => setProgress(''))}>
        <div
          class="stack"
          onInput={({ target }) => {
            const { name, value } = target as HTMLInputElement;
            changeDraft({ [name]: value });
          }}
        >
          <Field label={t('editor.name')} name="name" dir="auto" value={draft.name} />
          <Languages {...draft} />
        </div>
        <div class="actions">
          <button type="submit" class="primary">
            {t('editor.save')}
          </button>
          <Button run={cancel}>{t('action.cancel')}</Button>
          <span role="status">{progress}</span>
        </div>
        {!isDraftKept.value && <p class="error">{t('editor.not-kept')}</p>}
        {problems && (
          <div class="actions">
            <p class="error" role="alert">
              {t('editor.problems', { count: problems.size })}
            </p>
            <button
              type="submit"
              class="small"
              onClick={() => {
                isAnywayPressed.current = true;
              }}
            >
              {t('editor.save-anyway')}
            </button>
            <Button class="small" run={() => setProblems(undefined)}>
              {t('editor.show-all')}
            </Button>
          </div>
        )}
      </Form>
      <section class="card stack">
        {!problems && <Remarks remarks={draft.remarks} />}
        <RowList key={Boolean(problems)} draft={draft} problems={problems} />
      </section>
    </>
  );
}

export function Remarks({ remarks }: { remarks: string[] }) {
  const [limit, setLimit] = useState(SHOWN_REMARKS);
  if (remarks.length === 0) return null;
  return (
    <ul class="remarks">
      {remarks.slice(0, limit).map((remark, at) => (
        <li key={at}>{remark}</li>
      ))}
      {remarks.length > limit && (
        <li>
          <Button class="plain" run={() => setLimit(10 * limit)}>
            {t('editor.more-remarks', { count: remarks.length - limit })}
          </Button>
        </li>
      )}
    </ul>
  );
}
