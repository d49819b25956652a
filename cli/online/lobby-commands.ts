import { Command, CommanderError } from 'commander';
import { allCards } from '../cards.js';
import { usageErrorFrom } from '../failure.js';
import { challengeRequest, withChallengeOptions } from '../options.js';
import { cyan } from '../style.js';
import { cardsView, decksView, friendshipView, friendsView, rankingView, scoreView } from '../views.js';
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
  let exit: Exit | undefined;

  const lobby = new Command()
    .exitOverride()
    .helpOption(false)
    .helpCommand(false)
    .configureOutput({ writeErr: () => {} });
  withChallengeOptions(lobby.command('challenge')).action(async (name, options) =>
    playMatch(seat, await sendChallenge(seat, challengeRequest(name, options))),
  );
  const friends = lobby
    .command('friends')
    .action(async () => screen.print(friendsView(await client.request('friends'), 'friends add NAME')));
  friends.command('add <name>').action(async (name) => {
    await client.request('addFriend', { name });
    screen.print(friendshipView(name, true));
  });
  friends.command('remove <name>').action(async (name) => {
    await client.request('removeFriend', { name });
    screen.print(friendshipView(name, false));
  });
  lobby.command('score').action(async () => screen.print(scoreView(await client.request('score'))));
  lobby.command('ranking').action(async () => screen.print(rankingView(await client.request('ranking'), me)));
  const deck = lobby.command('deck');
  deck
    .command('list', { isDefault: true })
    .action(async () => screen.print(decksView(await client.request('decks'))));
  deck.command('show <deck>').action(async (name) => screen.print(cardsView(await allCards(client, name))));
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
