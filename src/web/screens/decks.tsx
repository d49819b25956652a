import { useState } from 'preact/hooks';
import { counted } from '../../base/text.js';
import { fetchDeck } from '../../client/decks.js';
import type { DeckSummary } from '../../protocol/messages.js';
import { downloadCsv } from '../parts/download.js';
import { Button, Field, Form } from '../parts/form.js';
import { Card, Title } from '../parts/layout.js';
import { useLoaded } from '../parts/loaded.js';
import { direction } from '../parts/words.js';
import { ask, connection } from '../state/connection.js';
import { DeckEditor, type Draft } from './deck-editor.js';
import { NewList } from './new-list.js';

export function Decks() {
  const [reply, reload] = useLoaded(() => ask('decks'));
  const [draft, setDraft] = useState<Draft>();
  if (draft) {
    const close = () => {
      setDraft(undefined);
      reload();
    };
    return <DeckEditor draft={draft} close={close} />;
  }
  const decks = reply?.decks ?? [];
  return (
    <>
      <Title>Decks</Title>
      <div class="columns">
        <div class="stack">
          <NewList read={setDraft} />
          <Card title="Add a shared deck">
            <Form
              class="inline"
              resets
              submit={(field) => ask('addDeck', { code: field('code') }).then(reload)}
            >
              <Field label="Its code" name="code" />
              <button type="submit">Add</button>
            </Form>
          </Card>
          <Appeals />
        </div>
        <Card title="Your decks">
          <ul class="rows">
            {decks
              .toSorted((a, b) => (a.levels ?? 0) - (b.levels ?? 0))
              .map((each) => (
                <DeckRow key={each.deck} summary={each} open={setDraft} changed={reload} />
              ))}
          </ul>
        </Card>
      </div>
    </>
  );
}

function DeckRow({
  summary,
  open,
  changed,
}: {
  summary: DeckSummary;
  open(draft: Draft): void;
  changed(): void;
}) {
  const { deck, from, to, entries, code, levels } = summary;
  const isOwn = !levels && !deck.includes('/');
  const cards = async () => fetchDeck(await connection(), deck);
  const action = (name: string, run: () => unknown) => (
    <Button class="plain" label={`${name} ${deck}`} run={run}>
      {name}
    </Button>
  );
  return (
    <li>
      <span class="grow">
        <b>
          <bdi>{deck}</bdi>
        </b>
        <small>
          {direction(summary)} · {counted(entries, 'word')}
          {code && ` · shared as ${code}`}
        </small>
      </span>
      <span class="actions">
        {action('Open', async () =>
          open({ name: isOwn ? deck : '', stored: deck, from, to, entries: await cards(), remarks: [] }),
        )}
        {action('Export', async () =>
          downloadCsv(deck, (await import('../../lists/export.js')).formatList(await cards())),
        )}
        {isOwn &&
          action(code ? 'Unshare' : 'Share', () =>
            ask('shareDeck', { deck, stop: code !== undefined }).then(changed),
          )}
        {!levels &&
          action('Delete', () => confirm(`Delete ${deck}?`) && ask('deleteDeck', { deck }).then(changed))}
      </span>
    </li>
  );
}

function Appeals() {
  const [reply, reload] = useLoaded(() => ask('appeals'));
  if (!reply?.appeals.length) return null;
  const settle = (id: number, accept: boolean) => ask('settleAppeals', { ids: [id], accept }).then(reload);
  return (
    <Card title="Answers that players say are right">
      <ul class="rows">
        {reply.appeals.map(({ id, deck, word, answer }) => (
          <li key={id}>
            <span class="grow">
              <bdi>{word}</bdi>:{' '}
              <b>
                <bdi>{answer}</bdi>
              </b>{' '}
              <small>{deck}</small>
            </span>
            <Button class="small accent" label={`Accept ${answer}`} run={() => settle(id, true)}>
              Accept
            </Button>
            <Button class="small" label={`Reject ${answer}`} run={() => settle(id, false)}>
              Reject
            </Button>
          </li>
        ))}
      </ul>
    </Card>
  );
}
