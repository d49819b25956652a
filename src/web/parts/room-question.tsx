import type { Room } from '../state/room.js';
import { Countdown } from './countdown.js';
import { Prompt } from './question.js';

export function RoomQuestion({ room }: { room: Room }) {
  return (
    <>
      <Countdown {...room} frozenMs={room.paused ? room.remainingMs : undefined} />
      <Prompt {...room} word={room.word ?? ''} />
      {room.paused && (
        <p class="tag centred" role="status">
          Paused
        </p>
      )}
    </>
  );
}
