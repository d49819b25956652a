import type { GameRoomView } from '../../protocol/games.js';
import { Door, LockButton, Names } from '../parts/door.js';
import { Button } from '../parts/form.js';
import { Title } from '../parts/layout.js';
import { titleOf, useModes } from '../parts/modes.js';
import { leaveRoom, runRoom } from '../state/room.js';

/** Where a room's players wait between games. */
export function GameRoom({ room }: { room: GameRoomView }) {
  const { code, host, players, mostPlayers, locked, isHost, match } = room;
  const title = titleOf(useModes(), room);
  return (
    <div class={isHost ? 'stack' : 'stage'}>
      {isHost ? (
        <>
          <Title>{title}</Title>
          <Door code={code} />
        </>
      ) : (
        <>
          <Title class="banner won">You are in!</Title>
          <p class="centred">
            <bdi>{host}</bdi> will start the next game of {title}.
          </p>
        </>
      )}
      <div class={isHost ? 'actions' : 'actions centred'}>
        {isHost && (
          <>
            <Button class="primary" run={() => runRoom(match ? 'end' : 'next')}>
              {match ? 'End the game' : 'Start'}
            </Button>
            <LockButton locked={locked} />
          </>
        )}
        <Button class="plain" run={() => (!isHost || confirm('Close the room for everyone?')) && leaveRoom()}>
          {isHost ? 'Close the room' : 'Leave the room'}
        </Button>
      </div>
      <h2 aria-live="polite">
        {players.length} of {mostPlayers} players{match && '. A game is running.'}
      </h2>
      <Names names={players} mayRemove={(name) => isHost && name !== host} />
    </div>
  );
}
