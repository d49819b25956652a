import { useState } from 'preact/hooks';
import { DAY_MS } from '../../base/clock.js';
import { counted } from '../../base/text.js';
import { DEFAULT_HISTORY, MAX_HISTORY, type Stats } from '../../protocol/messages.js';
import { Button } from '../parts/form.js';
import { Card, Title } from '../parts/layout.js';
import { useLoaded } from '../parts/loaded.js';
import { titleOf, useModes } from '../parts/modes.js';
import { Accuracy, WordRow } from '../parts/word-row.js';
import { ask, me } from '../state/connection.js';
import { openReplay } from '../state/replay.js';

const CHARTED_DAYS = 14;

export function Progress() {
  const [stats] = useLoaded(() => ask('stats', { utcOffsetMinutes: -new Date().getTimezoneOffset() }));
  return (
    <>
      <Title>Progress</Title>
      {stats && (
        <ul class="totals">
          {Object.entries({ 'Words met': stats.seen, Known: stats.known, 'Due now': stats.due }).map(
            ([name, count]) => (
              <li key={name} class="card">
                {name} <b>{count}</b>
              </li>
            ),
          )}
        </ul>
      )}
      <div class="columns">
        <div class="stack">
          <Card title="Right answers by day">{stats && <Days days={stats.days} />}</Card>
          <Card title="Weakest words">
            {stats?.weakest.length === 0 && <p class="soft">You have missed none.</p>}
            <ul class="rows">
              {stats?.weakest.map(({ deck, word, answers, right, wrong }) => (
                <WordRow key={`${deck} ${word}`} card={{ word, answers }}>
                  <Accuracy right={right} asked={right + wrong} />
                </WordRow>
              ))}
            </ul>
          </Card>
        </div>
        <History />
      </div>
    </>
  );
}

/** The fortnight up to the latest day of play. */
function Days({ days }: Pick<Stats, 'days'>) {
  const latest = days.at(-1);
  if (!latest) return <p class="soft">Play or practise, and your days show here.</p>;
  const fortnight = Array.from({ length: CHARTED_DAYS }, (_, at) => {
    const date = new Date(Date.parse(latest.date) - (CHARTED_DAYS - 1 - at) * DAY_MS)
      .toISOString()
      .slice(0, 10);
    return days.find((day) => day.date === date) ?? { date, answered: 0, right: 0 };
  });
  const most = Math.max(...fortnight.map(({ answered }) => answered));
  return (
    <ol class="chart">
      {fortnight.map(({ date, answered, right }) => (
        <li key={date} aria-hidden={answered === 0}>
          {answered > 0 && (
            <small>
              {Math.round((100 * right) / answered)}%<span class="unseen"> of {answered} right on</span>
            </small>
          )}
          <span class="column" style={{ '--height': answered / most, '--share': right / (answered || 1) }} />
          <small>
            <span class="unseen">{date.slice(0, 8)}</span>
            {Number(date.slice(8))}
          </small>
        </li>
      ))}
    </ol>
  );
}

function History() {
  const [limit, setLimit] = useState(DEFAULT_HISTORY);
  const [history] = useLoaded(() => ask('history', { limit }), [limit]);
  const modes = useModes();
  const isMe = ({ name }: { name: string }) => name === me.value?.name;
  return (
    <Card title="Matches">
      {history?.total === 0 && <p class="soft">You have finished none yet.</p>}
      <ul class="rows">
        {history?.waiting.map(({ match, to, deck }) => (
          <li key={match}>
            A challenge on {deck} waits for {isMe({ name: to }) ? 'you' : to}.
          </li>
        ))}
        {history?.matches.map(({ match, mode, outcome, players, deck, endedAt }) => (
          <li key={match}>
            <span class={`tag ${outcome}`}>{outcome}</span>
            <span class="grow">
              <bdi>
                {players.length > 2
                  ? counted(players.length, 'player')
                  : players.find((player) => !isMe(player))?.name}
              </bdi>
              <small>
                {titleOf(modes, { mode })} · <bdi>{deck || 'classic'}</bdi> ·{' '}
                {new Date(endedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })}
              </small>
            </span>
            <b>
              {players
                .toSorted((a, b) => Number(isMe(b)) - Number(isMe(a)))
                .slice(0, players.length > 2 ? 1 : 2)
                .map(({ points }) => points)
                .join(' : ')}
            </b>
            <Button class="small" run={() => openReplay(match)}>
              Replay
            </Button>
          </li>
        ))}
      </ul>
      {history && Math.min(history.total, MAX_HISTORY) > limit && (
        <Button class="plain" run={() => setLimit(Math.min(2 * limit, MAX_HISTORY))}>
          Show more
        </Button>
      )}
    </Card>
  );
}
