import { Command, CommanderError } from 'commander';
import { addAlertsCommand } from '../alerts.js';
import { usageErrorFrom } from '../failure.js';
import { addHomeworkCommand } from '../homework-command.js';
import { addPlayerCommands } from '../player-commands.js';
import type { Query } from '../queries.js';
import { cyan, dim } from '../style.js';
import { MISSED_KEYS } from '../views/invitations.js';
import { playDaily } from './daily.js';
import { doAssignment } from './homework.js';
import { answerMissed, sendChallenge } from './invitations.js';
import { followMatch, replay, watch } from './match.js';
import { practise } from './practice.js';
import { askForRematch, findMatch } from './quick-and-rematch.js';
import { hostRoom, joinRoom } from './room.js';
import type { Terminal } from './terminal.js';

export type Exit = 'quit' | 'logout';

export const LOBBY_HELP = [
  ['challenge NAME', 'invite a friend; takes --mode, --classic, --deck, --later'],
  ['challenge --bot', 'play right now, against a bot'],
  ['quick', 'play whoever asks for the same; also rematch'],
  ['modes', 'the games that --mode takes'],
  ['room', 'host a quiz, or with --mode a game; also rooms, join CODE'],
  ['watch CODE', 'watch a shared match; also report MATCH, replay MATCH'],
  ['daily', "today's ten words, the same for everyone; also today"],
  ['practice', 'drill the words that are due; also stats, history'],
  ['homework', "your class's homework and tests; homework ID does one"],
  ['friends', 'who is online; also friends add|remove NAME, block NAME'],
  ['classmates', 'who of your classes is online, and their week'],
  ['ranking', 'among friends, or --all; --by rating|week; also score'],
  ['deck list', 'the decks; also deck show DECK, deck add CODE'],
  ['quit', 'go offline; also logout, alerts on|off, help'],
]
  .map(([usage = '', meaning]) => `  ${cyan(usage.padEnd(17))}${meaning}`)
  .join('\n');

export async function playFromLobby(terminal: Terminal, match: string | undefined): Promise<void> {
  if (match !== undefined && (await followMatch(terminal, match)))
    terminal.screen.note(dim(`\`rematch\` plays again, and \`replay ${match}\` shows this one.`));
}

/** Runs one typed line. The commands are spelled as they are in a shell. */
export async function runLobbyCommand(terminal: Terminal, line: string): Promise<Exit | undefined> {
  const typed = line.trim().replace(/^(?:npx )?wordquizzle\b/, '');
  const words = Array.from(typed.matchAll(/"([^"]*)"|\S+/g), ([word, inQuotes]) => inQuotes ?? word);
  if (words.length === 0) return undefined;
  if (Object.values(MISSED_KEYS).includes(typed) && terminal.model.invitations.missed.length > 0)
    return void (await playFromLobby(terminal, await answerMissed(terminal, typed)));
  const { name: me, client, screen, prefix } = terminal;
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
    challenge: async (request) => playFromLobby(terminal, await sendChallenge(terminal, request)),
    quick: async (request) => playFromLobby(terminal, await findMatch(terminal, request)),
    rematch: async () => playFromLobby(terminal, await askForRematch(terminal)),
    watch: (code) => watch(terminal, code),
    replay: (match, speed) => replay(terminal, match, speed),
    host: (room) => hostRoom(terminal, room),
    join: (code, nickname) => joinRoom(terminal, code, nickname),
    daily: (name) => playDaily(terminal, name),
    practice: (request) => practise(terminal, request),
  });
  deck
    .command('import [words...]')
    .aliases(['preview', 'export', 'check'])
    .allowUnknownOption()
    .action(() =>
      screen.note(`That works on files, so run it in a shell: \`wordquizzle deck ${words[1]} --help\`.`),
    );
  addHomeworkCommand(lobby, ask, (assignment) => doAssignment(terminal, assignment));
  addAlertsCommand(lobby, (_payload, text) => screen.print(text));
  lobby.command('invitations').action(() => {
    const { invitations } = terminal.model;
    if (invitations.received.length === 0) screen.note('No challenge is waiting.');
    invitations.askAgain();
  });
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
    throw error instanceof CommanderError ? usageErrorFrom(error, 'lobby') : error;
  }
  return exit;
}
