import { accessSync, constants, existsSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { printable } from '../../src/base/text.js';
import type { Reply } from '../../src/index.js';
import { formatResults } from '../../src/words/lists/results.js';
import { UsageError } from '../failure.js';
import { doorView } from '../views/room.js';
import { stayInGameRoom } from './game-room.js';
import { hostRoom, playInRoom } from './room.js';
import { type Seat, show } from './seat.js';

// A code does not say whether a quiz or a game is behind it; the room's first view does.

export async function enterAsHost(
  seat: Seat,
  door: Reply<'openRoom'>,
  csv: string | undefined,
): Promise<void> {
  show(seat, { event: 'roomOpened', ...door }, doorView(door));
  if (await isGameRoom(seat)) return stayInGameRoom(seat);
  const summary = await hostRoom(seat);
  if (csv) writeFileSync(csv, formatResults(summary), { flag: 'wx' });
  if (!seat.json)
    seat.screen.note(
      csv
        ? `The results are in ${printable(csv)}.`
        : `For an hour, \`${seat.prefix}room ${door.code} --csv FILE\` saves the results.`,
    );
}

export async function enterAsPlayer(seat: Seat): Promise<void> {
  await ((await isGameRoom(seat)) ? stayInGameRoom(seat) : playInRoom(seat));
}

/** Before the lesson, not after it. */
export function checkCanCreate(file: string): void {
  if (existsSync(file)) throw new UsageError(`${file} exists already. Remove it, or name another file.`);
  try {
    accessSync(`${dirname(file)}/`, constants.W_OK);
  } catch {
    throw new UsageError(`${file} cannot be written: its folder is missing or read-only.`);
  }
}

async function isGameRoom({ inbox }: Seat): Promise<boolean> {
  const first = await inbox.next({ wanted: ({ event }) => event === 'room' || event === 'gameRoom' });
  if (first.event === 'room' || first.event === 'gameRoom') inbox.putBack(first);
  return first.event === 'gameRoom';
}
