import { Command, CommanderError } from 'commander';
import { usageErrorFrom } from '../failure.js';
import { addPlayerCommands } from '../player-commands.js';
import type { Query } from '../queries.js';
import { cyan } from '../style.js';
import { playMatch } from './duel.js';
import { sendChallenge } from './invitations.js';
import { practise } from './practice.js';
import type { Seat } from './seat.js';

export type Exit = 'quit' | 'logout';

export const LOBBY_HELP = [
  ['challenge NAME', 'invite a friend; takes --deck, --level, --words and --later'],
  ['challenge --bot', 'play right now, against a bot'],
  ['practice', 'drill the words that are due; also stats, history'],
  ['friends', 'who is online; also friends add|remove NAME, block NAME'],
  ['ranking', 'you and your friends; also ranking --all, score'],
  ['deck list', 'the decks; also deck show DECK, deck add CODE'],
  ['quit', 'go offline; also logout, help'],
]
  .map(([usage = '', meaning]) => `  ${cyan(usage.padEnd(17))}${meaning}`)
  .join('\n');

/** Runs one typed line. The commands are spelled as they are in a shell. */
export async function runLobbyCommand(seat: Seat, line: string): Promise<Exit | undefined> {
  const typed = line.trim().replace(/^(?:npx )?wordquizzle\b/, '');
  const words = Array.from(typed.matchAll(/"([^"]*)"|\S+/g), ([word, inQuotes]) => inQuotes ?? word);
  if (words.length === 0) return undefined;
  const { me, client, screen, prefix } = seat;
  const ask = async (query: Query) => screen.print((await query(client)).text({ me, prefix }));
  let exit: Exit | undefined;

  const lobby = new Command()
    .exitOverride()
    .helpOption(false)
    .helpCommand(false)
    .configureOutput({ writeErr: () => {} });
  const deck = addPlayerCommands(lobby, {
    ask,
    askOpenly: ask,
    challenge: async (request) => playMatch(seat, await sendChallenge(seat, request)),
    practice: (request) => practise(seat, request),
  });
  deck
    .command('import [words...]')
    .aliases(['preview', 'export', 'check'])
    .allowUnknownOption()
    .action(() =>
      screen.note(`That works on files, so run it in a shell: \`wordquizzle deck ${words[1]} --help\`.`),
    );
  lobby
    .command('help')
    .alias('?')
    .action(() => screen.note(LOBBY_HELP));
  lobby
    .command('quit')
    .alias('exit')
    .action(() => {
      exit = 'quit';
    });
  lobby.command('logout').action(() => {
    exit = 'logout';
  });

  try {
    await lobby.parseAsync(words.join() === 'deck' ? ['deck', 'list'] : words, { from: 'user' });
  } catch (error) {
    throw error instanceof CommanderError ? usageErrorFrom(error, 'Type `help` for the commands.') : error;
  }
  return exit;
}
