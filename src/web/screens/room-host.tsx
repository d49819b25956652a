import { useEffect, useState } from 'preact/hooks';
import { counted } from '../../base/text.js';
import type { RoomSummary } from '../../protocol/rooms.js';
import { formatResults, missedWords } from '../../words/lists/results.js';
import { Door, LockButton, Names } from '../parts/door.js';
import { downloadCsv } from '../parts/download.js';
import { Button } from '../parts/form.js';
import { Bar, Card, Places, Title } from '../parts/layout.js';
import { RoomQuestion } from '../parts/room-question.js';
import { Accuracy, WordRow } from '../parts/word-row.js';
import { meanings } from '../parts/words.js';
import { complain } from '../state/notices.js';
import { leaveRoom, type Room, runRoom } from '../state/room.js';

type Props = { room: Room; host: NonNullable<Room['host']> };

const NEXT_STEPS = { lobby: 'Start', question: 'Show the answer', answer: 'Next', ended: '' };
/** A double click, or one just as a word closes by itself, must not cost the class the next screen. */
const SETTLING_MS = 600;

export function RoomHost({ room, host }: Props) {
  if (host.summary) return <Results room={room} summary={host.summary} />;
  const { phase, paused, code } = room;
  return (
    <>
      <Title class="unseen">{`Room ${code}`}</Title>
      {phase === 'lobby' ? <Door code={code} /> : <Round room={room} host={host} />}
      <div class="actions">
        <NextStep phase={phase} />
        {phase !== 'lobby' && (
          <Button run={() => runRoom(paused ? 'resume' : 'pause')}>{paused ? 'Resume' : 'Pause'}</Button>
        )}
        {phase === 'question' && <Button run={() => runRoom('skip')}>Skip the word</Button>}
        <LockButton locked={host.locked} />
        <Button class="plain" run={() => confirm('End the room for everyone?') && runRoom('end')}>
          End
        </Button>
        {phase !== 'lobby' && <span class="tag">Code {code}</span>}
      </div>
      <details open={phase === 'lobby'}>
        <summary>{counted(host.players, 'player')}</summary>
        <Names names={room.names} mayRemove={() => true} />
      </details>
    </>
  );
}

function NextStep({ phase }: Pick<Room, 'phase'>) {
  const [settled, setSettled] = useState(phase);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(phase), SETTLING_MS);
    return () => clearTimeout(timer);
  }, [phase]);
  const isReady = settled === phase;
  return (
    <button
      type="button"
      class="primary"
      aria-disabled={!isReady}
      onClick={() => isReady && runRoom('next').catch(complain)}
    >
      {NEXT_STEPS[phase]}
    </button>
  );
}

function Round({ room, host: { answered, players, right } }: Props) {
  return (
    <div class="columns">
      <section class="card stack">
        <RoomQuestion room={room} />
        {room.answers ? (
          <p class="solution" lang={room.to} dir="auto">
            {meanings(room.answers)}
          </p>
        ) : (
          room.choices && (
            <ul class="choices" lang={room.to}>
              {room.choices.map((choice) => (
                <li key={choice}>{choice}</li>
              ))}
            </ul>
          )
        )}
        <Bar share={(right ?? answered) / Math.max(1, players)} />
        <p class="centred" role="status">
          {right === undefined
            ? `${answered} of ${players} have answered`
            : `${right} of ${players} got it right`}
        </p>
      </section>
      {room.leaders && (
        <Card title="Leaderboard">
          <Places rows={room.leaders} />
        </Card>
      )}
    </div>
  );
}

function Results({ room, summary }: { room: Room; summary: RoomSummary }) {
  const missed = missedWords(summary);
  return (
    <>
      <div class="actions spread">
        <Title>Results</Title>
        <span class="actions">
          <Button class="primary" run={() => downloadCsv(`room-${room.code}`, formatResults(summary))}>
            Download as CSV
          </Button>
          <Button run={leaveRoom}>Done</Button>
        </span>
      </div>
      <div class="columns">
        <Card title="Leaderboard">
          <Places rows={room.leaders ?? []} />
        </Card>
        <Card title="Words that the class missed">
          {missed.length === 0 && <p class="soft">None.</p>}
          <ul class="rows">
            {missed.map(({ word, answers, right, asked, mistakes }) => (
              <WordRow
                key={word}
                card={{ word, answers }}
                remark={mistakes.map(({ text, count }) => `“${text}” ×${count}`).join(', ')}
              >
                <Accuracy right={right} asked={asked} />
              </WordRow>
            ))}
          </ul>
        </Card>
      </div>
    </>
  );
}
