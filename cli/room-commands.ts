import type { Command } from 'commander';
import type { Request } from '../src/protocol/messages.js';
import { DEFAULT_ROOM_SECONDS, DEFAULT_ROOM_WORDS, MAX_ROOM_SECONDS } from '../src/protocol/rooms.js';
import { define } from './define.js';
import { UsageError } from './failure.js';
import { withMapRead, withTerms } from './terms.js';

export interface RoomRunner {
  /** With a code, the room is open already. */
  host(code: string | undefined, terms: Request<'openRoom'>, csv: string | undefined): Promise<void>;
  join(code: string, nickname: string | undefined): Promise<void>;
}

export function addRoomCommands(program: Command, run: RoomRunner): void {
  withTerms(
    define(
      program,
      'room [code]',
      'host a quiz for a class, or a game for many; with a code, return to yours',
      'room --deck week3 --choices --csv results.csv',
      'room --mode MODE --classic',
    ),
    {
      mode: 'a quiz',
      words: `${DEFAULT_ROOM_WORDS} in a quiz`,
      seconds: `${DEFAULT_ROOM_SECONDS} a word in a quiz`,
    },
    MAX_ROOM_SECONDS,
  )
    .option('--choices', 'in a quiz: multiple choice instead of typing')
    .option('--csv <file>', 'in a quiz: save the results to a new file')
    .option('--watch', 'in a game: watch instead of playing')
    .action(async (code, { csv, watch, ...terms }) => {
      if (terms.mode !== undefined && (csv || terms.choices))
        throw new UsageError('--choices and --csv are for a quiz, which takes no --mode.');
      if (csv) (await import('./online/door.js')).checkCanCreate(csv);
      await run.host(code, { ...(await withMapRead(terms)), hostPlays: !watch }, csv);
    });
  define(
    program,
    'join <code>',
    'play in a room; needs no account',
    'join K7QM4T --name Ada --server 192.168.1.20',
  )
    .option('--name <nickname>', 'what the others see (default: it asks)')
    .action((code, { name }) => run.join(code, name));
}
