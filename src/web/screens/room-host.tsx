import { useEffect, useState } from 'preact/hooks';
import { isLoopback } from '../../protocol/address.js';
import type { GameRoomView } from '../../protocol/games.js';
import type { RoomView } from '../../protocol/rooms.js';
import { Details } from '../parts/card-details.js';
import { Button } from '../parts/form.js';
import { useModel } from '../parts/hooks.js';
import { useScrollReset } from '../parts/in-view.js';
import { Bar, Card, Leaderboard, Tiles, Title } from '../parts/layout.js';
import { QrCode } from '../parts/qr-code.js';
import { GamePlayers, Names, QuizQuestion } from '../parts/room.js';
import { model } from '../state/connection.js';
import { forGuests } from '../state/links.js';
import { leaveRoom } from '../state/room.js';
import { showError } from '../state/toasts.js';
import { gameTitle, meanings, rich, t } from '../text.js';
import { Attendance } from './classes/attendance.js';
import { RoomResults } from './room-results.js';

type Props = { quiz: RoomView; host: NonNullable<RoomView['host']> };

/** A double click, or one just as a word closes by itself, must not cost the class the next screen. */
const SETTLING_MS = 600;

export function QuizHost({ quiz, host }: Props) {
  const { room } = useModel(model);
  const { phase, paused, code, reason } = quiz;
  useScrollReset(`${quiz.index} ${phase}`);
  const warning = host.unsaved && (
    <p class="error" role="alert">
      {t('quiz.unsaved')}
    </p>
  );
  if (host.summary)
    return (
      <>
        {warning}
        <RoomResults
          code={code}
          summary={host.summary}
          reason={reason}
          from={quiz.from}
          to={quiz.to}
          close={leaveRoom}
        />
      </>
    );
  return (
    <>
      {warning}
      <Title class="unseen">{t('room.title', { code })}</Title>
      {phase === 'lobby' ? <JoinInstructions code={code} /> : <Round quiz={quiz} host={host} />}
      <div class="actions kept-in-view">
        <NextStep phase={phase} />
        {phase !== 'lobby' && (
          <Button run={() => room.run(paused ? 'resume' : 'pause')}>
            {t(paused ? 'action.resume' : 'action.pause')}
          </Button>
        )}
        {phase === 'question' && <Button run={() => room.run('skip')}>{t('quiz.skip')}</Button>}
        <LockButton locked={host.locked} />
        <Button class="plain" run={() => confirm(t('quiz.confirm-end')) && room.run('end')}>
          {t('quiz.end')}
        </Button>
        {phase !== 'lobby' && <span class="tag">{t('quiz.code', { code })}</span>}
      </div>
      <details open={phase === 'lobby'}>
        <summary>{t('players', { count: host.players })}</summary>
        <Names names={room.names} />
      </details>
      {room.address?.class && <Attendance className={room.address.class} present={room.names} />}
      <Departed names={room.left} />
    </>
  );
}

/** The host's screen between games. */
export function GameRoomHost({ room }: { room: GameRoomView }) {
  const { address } = useModel(model).room;
  useScrollReset();
  return (
    <div class="stack">
      <Title>{gameTitle(room)}</Title>
      <JoinInstructions code={room.code} />
      <div class="actions kept-in-view">
        <Button
          class="primary"
          run={() =>
            room.match ? confirm(t('room.confirm-end-game')) && model.room.run('end') : model.room.run('next')
          }
        >
          {t(room.match ? 'room.end-game' : 'action.start')}
        </Button>
        <LockButton locked={room.locked} />
        <Button class="plain" run={() => confirm(t('room.confirm-close')) && leaveRoom()}>
          {t('room.close')}
        </Button>
      </div>
      <GamePlayers room={room} />
      {address?.class && <Attendance className={address.class} present={room.players} />}
      <Departed names={room.left} />
    </div>
  );
}

/** The players who have left, whom the host can still remove from the results. */
function Departed({ names }: { names: string[] }) {
  if (names.length === 0) return null;
  return (
    <details>
      <summary>{t('quiz.left', { count: names.length })}</summary>
      <p class="soft">{t('quiz.left-help')}</p>
      <Names names={names} />
    </details>
  );
}

/** The room's address, code and QR code, large enough to project. */
function JoinInstructions({ code }: { code: string }) {
  const { address } = useModel(model).room;
  if (address?.class !== undefined)
    return <h2 class="card">{t('class-room.instructions', { name: address.class })}</h2>;
  const link = address ? forGuests(address.link) : '';
  return (
    <section class="card join-instructions">
      <div class="stack">
        <p>{rich('room.go-to', { address: <b>{link.replace(/^http:\/\/|\/[\w#=-]+$/g, '')}</b> })}</p>
        <Tiles text={code} />
        {link && isLoopback(new URL(link).hostname) && <small>{t('room.only-this-machine')}</small>}
      </div>
      <QrCode text={link} />
    </section>
  );
}

function LockButton({ locked }: { locked: boolean }) {
  return (
    <Button run={() => model.room.run(locked ? 'unlock' : 'lock')}>
      {t(locked ? 'room.unlock' : 'room.lock')}
    </Button>
  );
}

function NextStep({ phase }: Pick<RoomView, 'phase'>) {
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
      onClick={() => isReady && model.room.run('next').catch(showError)}
    >
      {t(phase === 'lobby' ? 'action.start' : phase === 'question' ? 'quiz.show-answer' : 'action.next')}
    </button>
  );
}

function Round({ quiz, host: { answered, players, right } }: Props) {
  return (
    <div class="columns round">
      <section class="card stack">
        <QuizQuestion quiz={quiz} />
        {quiz.answers ? (
          <p class="solution" lang={quiz.to} dir="auto">
            {meanings(quiz.answers)}
            <Details card={quiz.details} from={quiz.from} to={quiz.to} />
          </p>
        ) : (
          quiz.choices && (
            <ul class="choices" lang={quiz.to}>
              {quiz.choices.map((choice) => (
                <li key={choice} dir="auto">
                  {choice}
                </li>
              ))}
            </ul>
          )
        )}
        <Bar share={(right ?? answered) / Math.max(1, players)} />
        <p class="centred" role="status">
          {right === undefined
            ? t('quiz.answered', { answered, players })
            : t('quiz.right', { right, players })}
        </p>
      </section>
      {quiz.leaders && (
        <Card title={t('room.leaderboard')}>
          <Leaderboard rows={quiz.leaders} />
        </Card>
      )}
    </div>
  );
}
