import { signal } from '@preact/signals';
import { counted } from '../../base/text.js';
import { fetchDeck } from '../../client/decks.js';
import type { DeckSummary } from '../../protocol/messages.js';
import { downloadCsv } from '../parts/download.js';
import { Button, LineForm } from '../parts/form.js';
import { Card, Title } from '../parts/layout.js';
import { useLoaded } from '../parts/loaded.js';
import { direction } from '../parts/words.js';
import { ask, connection } from '../state/connection.js';
import { draft, setDraft } from '../state/draft.js';
import { DeckEditor } from './deck-editor.js';
import { NewList } from './new-list.js';

/** Counts settled appeals, each of which changes both lists. */
const settled = signal(0);

export function Decks() {
  const [reply, reload] = useLoaded(() => ask('decks'));
  if (draft.value) {
    const close = () => {
      setDraft(undefined);
      reload();
    };
    return <DeckEditor draft={draft.value} close={close} />;
  }
  const decks = reply?.decks ?? [];
  return (
    <>
      <Title>Decks</Title>
      <div class="columns">
        <div class="stack">
          <NewList />
          <Card title="Add a shared deck">
            <LineForm
              label="Its code"
              action="Add"
              submit={(code) => ask('addDeck', { code }).then(reload)}
            />
          </Card>
          <Appeals accepted={false} />
          <Appeals accepted />
        </div>
        <Card title="Your decks">
          <ul class="rows">
            {decks
              .toSorted((a, b) => (a.levels ?? 0) - (b.levels ?? 0))
              .map((each) => (
                <DeckRow key={each.deck} summary={each} changed={reload} />
              ))}
          </ul>
        </Card>
      </div>
    </>
  );
}

function DeckRow({ summary, changed }: { summary: DeckSummary; changed(): void }) {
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
      <span class="grow roomy">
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
          setDraft({ name: isOwn ? deck : '', stored: deck, from, to, entries: await cards(), remarks: [] }),
        )}
        {action('Export', async () =>
          downloadCsv(deck, (await import('../../words/lists/export.js')).formatList(await cards())),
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

function Appeals({ accepted }: { accepted: boolean }) {
  const [reply] = useLoaded(() => ask('appeals', { accepted }), [settled.value]);
  if (!reply?.appeals.length) return null;
  const settle = (id: number, accept: boolean) =>
    ask('settleAppeals', { ids: [id], accept }).then(() => settled.value++);
  return (
    <Card title={accepted ? 'Answers that you accepted' : 'Answers that players say are right'}>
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
            {!accepted && (
              <Button class="small accent" label={`Accept ${answer}`} run={() => settle(id, true)}>
                Accept
              </Button>
            )}
            <Button class="small" label={`Reject ${answer}`} run={() => settle(id, false)}>
              Reject
            </Button>
          </li>
        ))}
      </ul>
    </Card>
  );
}
