import type { Command } from 'commander';
import { MAX_WORDS } from '../src/protocol/messages.js';
import { DEFAULT_ROOM_SECONDS, DEFAULT_ROOM_WORDS, MAX_ROOM_SECONDS } from '../src/protocol/rooms.js';
import { define } from './define.js';
import { type ClientOptions, wholeNumber } from './options.js';
import { LEVEL_OPTION } from './player-commands.js';

export function addRoomCommands(program: Command, global: () => ClientOptions): void {
  const run = () => import('./commands/room.js');
  define(
    program,
    'room [code]',
    'host a quiz for a class; with a code, return to yours',
    'room --deck week3 --choices --csv results.csv',
  )
    .option('--deck <deck>', "the deck (default: the server's, usually it-en)")
    .option(...LEVEL_OPTION)
    .option('--words <count>', `how many words (default: ${DEFAULT_ROOM_WORDS})`, wholeNumber(1, MAX_WORDS))
    .option(
      '--seconds <count>',
      `for each word (default: ${DEFAULT_ROOM_SECONDS})`,
      wholeNumber(1, MAX_ROOM_SECONDS),
    )
    .option('--choices', 'multiple choice instead of typing')
    .option('--csv <file>', 'save the results to a new file')
    .action(async (code, { csv, ...terms }) => (await run()).host(code, terms, { ...global(), csv }));
  define(
    program,
    'join <code>',
    'play in a room; needs no account',
    'join K7QM4T --name Ada --server 192.168.1.20',
  )
    .option('--name <nickname>', 'what the others see (default: it asks)')
    .action(async (code, options) => (await run()).join(code, { ...global(), ...options }));
}
