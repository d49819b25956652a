import { useState } from 'preact/hooks';
import { importDeck } from '../../client/decks.js';
import { hasCode } from '../../client/refusals.js';
import type { Card } from '../../protocol/messages.js';
import { splitSenses } from '../../words/senses.js';
import { Button, Field, Form, VERBATIM } from '../parts/form.js';
import { Title } from '../parts/layout.js';
import { connection } from '../state/connection.js';
import { type Draft, setDraft } from '../state/draft.js';
import { showToast } from '../state/toasts.js';
import { languageName, t } from '../text.js';

const PAGE = 25;
const SHOWN_REMARKS = 50;
const LANGUAGES =
  'ar bg ca cs cy da de el en es et fa fi fr ga he hi hr hu id it ja ko la lt lv nb nl pl pt ro ru sk sl sr sv sw th tr uk vi zh'.split(
    ' ',
  );

export function Languages({ from, to }: Pick<Draft, 'from' | 'to'>) {
  const codes = [...new Set([...LANGUAGES, from, to])].sort((a, b) =>
    languageName(a).localeCompare(languageName(b)),
  );
  const choice = (label: string, name: string, first: string) => (
    <label>
      {label}
      <select name={name}>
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

export function DeckEditor({ draft, close }: { draft: Draft; close(): void }) {
  const { entries } = draft;
  const setEntries = (next: Card[]) => setDraft({ ...draft, entries: next });
  const [wantedPage, setPage] = useState(0);
  const [progress, setProgress] = useState('');
  const lastPage = Math.max(0, Math.ceil(entries.length / PAGE) - 1);
  const page = Math.min(wantedPage, lastPage);
  const edit = (at: number, fields: Partial<Card>) =>
    setEntries(entries.with(at, { ...(entries[at] as Card), ...fields }));
  const save = async (deck: string, from: string, to: string) => {
    const cards = entries.filter(({ word }) => word.trim());
    const showProgress = (done: number, total: number) =>
      setProgress(t('editor.translating', { done, total }));
    const store = async (replace: boolean) =>
      importDeck(await connection(), { deck, from, to, replace }, cards, showProgress);
    const saved = await store(deck === draft.stored).catch((error) => {
      if (!hasCode(error, 'deck-exists')) throw error;
      if (confirm(t('editor.confirm-replace', { deck }))) return store(true);
      throw new Error(t('editor.rename'));
    });
    const lost = saved.untranslated.map((at) => cards[at]?.word);
    showToast(
      t('editor.saved', {
        deck: saved.deck,
        count: saved.entries,
        missing: lost.length,
        words: lost.join(', '),
      }),
    );
    close();
  };
  return (
    <>
      <Title>{t('deck.size', { count: entries.length })}</Title>
      <Form
        class="card stack"
        submit={(field) =>
          save(field('name').trim(), field('from'), field('to')).finally(() => setProgress(''))
        }
      >
        <Field label={t('editor.name')} name="name" defaultValue={draft.name} />
        <Languages {...draft} />
        <div class="actions">
          <button type="submit" class="primary">
            {t('editor.save')}
          </button>
          <Button run={close}>{t('action.cancel')}</Button>
          <span role="status">{progress}</span>
        </div>
      </Form>
      <section class="card stack">
        {draft.remarks.length > 0 && (
          <ul class="remarks">
            {draft.remarks.slice(0, SHOWN_REMARKS).map((remark) => (
              <li key={remark}>{remark}</li>
            ))}
            {draft.remarks.length > SHOWN_REMARKS && (
              <li>{t('editor.more-remarks', { count: draft.remarks.length - SHOWN_REMARKS })}</li>
            )}
          </ul>
        )}
        <p class="soft">{t('editor.help')}</p>
        <ol class="entries">
          {entries.slice(page * PAGE, (page + 1) * PAGE).map(({ word, answers }, row) => {
            const at = page * PAGE + row;
            return (
              <li key={`${entries.length} ${at}`}>
                <input
                  {...VERBATIM}
                  dir="auto"
                  aria-label={t('editor.word', { number: at + 1 })}
                  defaultValue={word}
                  onChange={({ currentTarget }) => edit(at, { word: currentTarget.value })}
                />
                <input
                  {...VERBATIM}
                  dir="auto"
                  aria-label={t('editor.answers', { number: at + 1 })}
                  defaultValue={answers.join('; ')}
                  onChange={({ currentTarget }) => edit(at, { answers: splitSenses(currentTarget.value) })}
                />
                <Button
                  class="small"
                  label={t('editor.remove-word', { number: at + 1 })}
                  run={() => setEntries(entries.toSpliced(at, 1))}
                >
                  ×
                </Button>
              </li>
            );
          })}
        </ol>
        <div class="actions spread">
          <Button
            class="small"
            run={() => {
              setEntries([...entries, { word: '', answers: [] }]);
              setPage(lastPage + 1);
            }}
          >
            {t('editor.add-word')}
          </Button>
          {lastPage > 0 && (
            <span class="actions">
              <Button class="small" run={() => setPage(page === 0 ? lastPage : page - 1)}>
                {t('editor.previous')}
              </Button>
              <span role="status">{t('editor.page', { page: page + 1, pages: lastPage + 1 })}</span>
              <Button class="small" run={() => setPage(page === lastPage ? 0 : page + 1)}>
                {t('action.next')}
              </Button>
            </span>
          )}
        </div>
      </section>
    </>
  );
}
