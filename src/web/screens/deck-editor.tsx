import { useState } from 'preact/hooks';
import { counted } from '../../base/text.js';
import { importDeck } from '../../client/decks.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Card } from '../../protocol/messages.js';
import { splitSenses } from '../../words/senses.js';
import { Button, Field, Form, VERBATIM } from '../parts/form.js';
import { Title } from '../parts/layout.js';
import { languageName } from '../parts/words.js';
import { connection } from '../state/connection.js';
import { type Draft, setDraft } from '../state/draft.js';
import { notify } from '../state/notices.js';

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
      {choice('Words in', 'from', from)}
      {choice('Answers in', 'to', to)}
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
    const showProgress = (done: number, total: number) => setProgress(`Translating ${done} of ${total}…`);
    const store = async (replace: boolean) =>
      importDeck(await connection(), { deck, from, to, replace }, cards, showProgress);
    const saved = await store(deck === draft.stored).catch((error) => {
      if (!(error instanceof QuizzleError && error.code === 'deck-exists')) throw error;
      if (confirm(`You have a deck called ${deck}. Replace it?`)) return store(true);
      throw new Error('Give this deck another name.');
    });
    const lost = saved.untranslated.map((at) => cards[at]?.word);
    notify(
      `${saved.deck} has ${counted(saved.entries, 'word')}.${lost.length > 0 ? ` No translation was found for: ${lost.join(', ')}.` : ''}`,
    );
    close();
  };
  return (
    <>
      <Title>{counted(entries.length, 'word')}</Title>
      <Form
        class="card stack"
        submit={(field) =>
          save(field('name').trim(), field('from'), field('to')).finally(() => setProgress(''))
        }
      >
        <Field label="Name of the deck" name="name" defaultValue={draft.name} />
        <Languages {...draft} />
        <div class="actions">
          <button type="submit" class="primary">
            Save
          </button>
          <Button run={close}>Cancel</Button>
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
              <li>And {draft.remarks.length - SHOWN_REMARKS} more.</li>
            )}
          </ul>
        )}
        <p class="soft">Put a semicolon between answers. A word without any is translated when you save.</p>
        <ol class="entries">
          {entries.slice(page * PAGE, (page + 1) * PAGE).map(({ word, answers }, row) => {
            const at = page * PAGE + row;
            return (
              <li key={`${entries.length} ${at}`}>
                <input
                  {...VERBATIM}
                  dir="auto"
                  aria-label={`Word ${at + 1}`}
                  defaultValue={word}
                  onChange={({ currentTarget }) => edit(at, { word: currentTarget.value })}
                />
                <input
                  {...VERBATIM}
                  dir="auto"
                  aria-label={`Answers ${at + 1}`}
                  defaultValue={answers.join('; ')}
                  onChange={({ currentTarget }) => edit(at, { answers: splitSenses(currentTarget.value) })}
                />
                <Button
                  class="small"
                  label={`Remove word ${at + 1}`}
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
            Add a word
          </Button>
          {lastPage > 0 && (
            <span class="actions">
              <Button class="small" run={() => setPage(page === 0 ? lastPage : page - 1)}>
                Previous
              </Button>
              <span role="status">
                Page {page + 1} of {lastPage + 1}
              </span>
              <Button class="small" run={() => setPage(page === lastPage ? 0 : page + 1)}>
                Next
              </Button>
            </span>
          )}
        </div>
      </section>
    </>
  );
}
