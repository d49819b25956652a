import { Command, CommanderError } from 'commander';
import { usageErrorFrom } from '../failure.js';
import { challengeRequest, withChallengeOptions } from '../options.js';
import * as queries from '../queries.js';
import { cyan } from '../style.js';
import { playMatch } from './duel.js';
import { sendChallenge } from './invitations.js';
import type { Seat } from './seat.js';

export type Exit = 'quit' | 'logout';

export const LOBBY_HELP = [
  ['challenge NAME', 'invite a friend; takes --words, --seconds and --deck'],
  ['challenge --bot', 'play right now, against a bot'],
  ['friends', 'who is online; also friends add NAME, friends remove NAME'],
  ['ranking', 'you and your friends; also score'],
  ['deck list', 'the decks; also deck show DECK'],
  ['quit', 'go offline; also logout, help'],
]
  .map(([usage = '', meaning]) => `  ${cyan(usage.padEnd(17))}${meaning}`)
  .join('\n');

/** Runs one typed line. The commands are spelled as they are in a shell. */
export async function runLobbyCommand(seat: Seat, line: string): Promise<Exit | undefined> {
  const words = line
    .trim()
    .replace(/^(?:npx )?wordquizzle\b/, '')
    .split(/\s+/)
    .filter(Boolean);
  if (words.length === 0) return undefined;
  const { me, client, screen } = seat;
  const ask = async (query: queries.Query) => screen.print((await query(client)).text({ me, prefix: '' }));
  let exit: Exit | undefined;

  const lobby = new Command()
    .exitOverride()
    .helpOption(false)
    .helpCommand(false)
    .configureOutput({ writeErr: () => {} });
  withChallengeOptions(lobby.command('challenge')).action(async (name, options) =>
    playMatch(seat, await sendChallenge(seat, challengeRequest(name, options))),
  );
  const friends = lobby.command('friends').action(() => ask(queries.friends));
  friends.command('add <name>').action((name) => ask(queries.addFriend(name)));
  friends.command('remove <name>').action((name) => ask(queries.removeFriend(name)));
  lobby.command('score').action(() => ask(queries.score));
  lobby.command('ranking').action(() => ask(queries.ranking));
  const deck = lobby.command('deck');
  deck.command('list', { isDefault: true }).action(() => ask(queries.decks));
  deck.command('show <deck>').action((name) => ask(queries.wholeDeck(name)));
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
    await lobby.parseAsync(words, { from: 'user' });
  } catch (error) {
    throw error instanceof CommanderError ? usageErrorFrom(error, 'Type `help` for the commands.') : error;
  }
  return exit;
}
