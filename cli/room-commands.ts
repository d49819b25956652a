import type { Command } from 'commander';
import { localTime } from '../src/client/local-time.js';
import { MAX_HISTORY, type Request } from '../src/protocol/messages.js';
import {
  DEFAULT_ROOM_SECONDS,
  DEFAULT_ROOM_WORDS,
  DEFAULT_ROOMS,
  MAX_ROOM_SECONDS,
} from '../src/protocol/rooms.js';
import { define } from './define.js';
import { UsageError } from './failure.js';
import { matchRequestOf, withMatchOptions } from './match-options.js';
import { checkCanCreate } from './new-file.js';
import { wholeNumber } from './options.js';
import * as queries from './queries.js';

export interface HostOptions {
  /** That of a room which was opened earlier. Without one, `request` opens a new room. */
  code?: string;
  request: Request<'openRoom'>;
  csv?: string;
  typed?: boolean;
}

export interface RoomRunner {
  ask(query: queries.Query): Promise<void>;
  host(options: HostOptions): Promise<void>;
  /** Without a code, the room that is open for the pupil's class. */
  join(code: string | undefined, nickname: string | undefined): Promise<void>;
}

export function addRoomCommands(program: Command, run: RoomRunner): void {
  withMatchOptions(
    define(
      program,
      'room [code]',
      'host a quiz for a class, or a game for many; with a code, return to yours or see its results',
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
    .option('--failed-in <assignment>', 'a quiz of the words that your class fails in that assignment')
    .option('--class <class>', 'only for the pupils of your class, whose results it joins')
    .option('--nicknames', 'give out nicknames, instead of letting players choose')
    .option('--csv <file>', 'save the results to a new file')
    .option('--typed', 'in that file: what each player typed, instead of 1 and 0')
    .option('--watch', 'in a game: watch instead of playing')
    .action(async (code, { csv, typed, watch, ...options }) => {
      if (options.mode !== undefined && options.choices) throw new UsageError('choices-with-mode');
      if (typed && !csv) throw new UsageError('typed-needs-csv');
      if (csv) checkCanCreate(csv);
      await run.host({
        code,
        request: { ...(await matchRequestOf(options)), ...localTime(), hostPlays: !watch },
        csv,
        typed,
      });
    });
  const rooms = define(
    program,
    'rooms',
    'list the rooms that you host or have hosted',
    'rooms',
    'rooms delete K7QM4T',
  )
    .option('--limit <count>', `how many (default: ${DEFAULT_ROOMS})`, wholeNumber(1, MAX_HISTORY))
    .action(({ limit }) => run.ask(queries.rooms(limit)));
  define(
    rooms,
    'delete <code>',
    'delete a room that has ended, with its results',
    'rooms delete K7QM4T',
  ).action((code) => run.ask(queries.deleteRoom(code)));
  define(
    program,
    'join [code]',
    "play in a room, with no account; without a code, in your class's",
    'join K7QM4T --name Ada --server 192.168.1.20',
  )
    .option('--name <nickname>', 'what the others see (default: it asks)')
    .action((code, { name }) => run.join(code, name));
}
