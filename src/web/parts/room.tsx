import type { GameRoomView } from '../../protocol/games.js';
import type { RoomView } from '../../protocol/rooms.js';
import { model } from '../state/connection.js';
import { t } from '../text.js';
import { Countdown } from './countdown.js';
import { Button } from './form.js';
import { Prompt } from './question.js';

/** `kept` is the host's own name, which cannot be removed. */
export function Names({
  names,
  mayRemove = true,
  kept,
}: {
  names: string[];
  mayRemove?: boolean;
  kept?: string;
}) {
  return (
    <ul class="names">
      {names.map((name) => (
        <li key={name}>
          <bdi>{name}</bdi>
          {mayRemove && name !== kept && (
            <Button
              class="plain"
              label={t('room.remove-player', { name })}
              run={() => confirm(t('room.confirm-remove', { name })) && model.room.run('remove', name)}
            >
              ×
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}

export function GamePlayers({ room: { players, mostPlayers, match, isHost, host } }: { room: GameRoomView }) {
  const counts = { count: players.length, most: mostPlayers };
  return (
    <>
      <h2 aria-live="polite">{t(match ? 'room.players-playing' : 'room.players-waiting', counts)}</h2>
      <Names names={players} mayRemove={isHost} kept={host} />
    </>
  );
}

export function QuizQuestion({ quiz }: { quiz: RoomView }) {
  const { paused, remainingMs, totalMs, word = '' } = quiz;
  return (
    <>
      <Countdown
        left={() => (paused ? remainingMs : model.room.endsAt - performance.now())}
        totalMs={totalMs}
      />
      <Prompt {...quiz} word={word} />
      {paused && (
        <p class="tag centred" role="status">
          {t('pause.paused')}
        </p>
      )}
    </>
  );
}
