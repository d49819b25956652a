import { Command, Option } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { reverseOf } from '../src/protocol/deck-names.js';
import { MAX_LINES_PER_CARD } from '../src/words/lists/table.js';
import { addAlertsCommand } from './alerts.js';
import { addAssignmentCommands } from './assignment-commands.js';
import { addClassCommands } from './class-commands.js';
import { define, withExamples } from './define.js';
import { addHomeworkCommand } from './homework-command.js';
import { addInviteCommands } from './invite-commands.js';
import { LEVEL_OPTION, REVERSE_OPTION, STRICT_OPTION } from './match-options.js';
import { type ClientOptions, fingerprint, languageCode, serverAddress, wholeNumber } from './options.js';
import { printResult } from './output.js';
import { addPlayerCommands } from './player-commands.js';
import type { Query } from './queries.js';
import { columnRoles, ROLE_NAMES } from './role-option.js';
import { addAdminCommands, addServeCommand } from './server-commands.js';

// Each command's code is loaded when it runs, so that the quick ones stay quick.
const account = () => import('./commands/account.js');
const ask = () => import('./commands/ask.js');
const lists = () => import('./commands/lists.js');
const match = () => import('./commands/match.js');
const room = () => import('./commands/room.js');

export function createProgram(): Command {
  const program = new Command('wordquizzle')
    .description('Challenge your friends to vocabulary duels. Without a command, it starts `play`.')
    .version(manifest.version)
    .addOption(
      new Option('--server <host:port>', 'the server (default: that of the latest login)')
        .env('WORDQUIZZLE_SERVER')
        .argParser(serverAddress),
    )
    .option(
      '--fingerprint <hex>',
      "the server's certificate, as it printed it; needed only once",
      fingerprint,
    )
    .addOption(
      new Option('--transport <name>', 'how to reach the server (default: tcp)').choices(['tcp', 'udp']),
    )
    .option('--as <name>', 'pick among the saved logins (default: the latest)')
    .option('--json', 'print each result as one line of JSON')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .exitOverride();
  withExamples(program, ['serve', 'register ada', 'challenge --bot']);

  const client = () => program.opts();

  define(
    program,
    'play',
    'play interactively: friends, ranking, challenges and invitations',
    'play --as ada',
  ).action(async () => (await import('./commands/play.js')).play(client()));

  addServeCommand(program, client);

  for (const [verb, description] of [
    ['register', 'create an account and log in'],
    ['login', 'log in and stay so on this machine'],
  ] as const) {
    const command = define(
      program,
      `${verb} <name>`,
      description,
      `${verb} ada`,
      `${verb} ada --password-stdin < password.txt`,
    )
      .option('--password-stdin', 'read the password from standard input')
      .action(async (name, options) => (await account()).signIn(verb, name, { ...client(), ...options }));
    if (verb === 'register') command.option('--invite <link>', 'the invitation, if the server needs one');
  }
  define(program, 'logout', 'revoke the saved login', 'logout --as ada').action(async () =>
    (await account()).logout(client()),
  );

  define(program, 'passwd', 'change your password, and revoke your other logins', 'passwd')
    .option('--password-stdin', 'read the current and the new password, a line each, from standard input')
    .action(async (options) => (await account()).changePassword({ ...client(), ...options }));
  define(
    program,
    'download [file]',
    'save your decks, answers and results as a zip',
    'download mine.zip',
  ).action(async (file) => (await import('./commands/download.js')).download(file, client()));
  define(program, 'delete-account', 'delete your account, decks and history', 'delete-account --as ada')
    .option('--password-stdin', 'read the password from standard input')
    .action(async (options) => (await account()).deleteAccount({ ...client(), ...options }));

  const deck = addPlayerCommands(program, {
    ask: async (query) => (await ask()).askLoggedIn(query, client()),
    askOpenly: async (query) => (await ask()).askOpenly(query, client()),
    challenge: async (request) => (await match()).challenge(request, client()),
    quick: async (request) => (await match()).quick(request, client()),
    rematch: async () => (await match()).rematch(client()),
    watch: async (code) => (await room()).watch(code, client()),
    replay: async (id, speed) => (await match()).replay(id, speed, client()),
    host: async (options) => (await room()).host(options, client()),
    join: async (code, name) => (await room()).join(code, { ...client(), name }),
    daily: async (name) => (await match()).daily(name, client()),
    practice: async (request) => (await match()).practice(request, client()),
  });
  addFileCommands(deck, client);
  define(program, 'wait', 'stay online until you have played one match', 'wait --accept')
    .option('--accept', 'accept the first invitation without asking')
    .action(async (options) => (await match()).wait({ ...client(), ...options }));
  const askLoggedIn = async (query: Query) => (await ask()).askLoggedIn(query, client());
  addHomeworkCommand(program, askLoggedIn, async (id) => (await match()).homework(id, client()));
  addAssignmentCommands(addClassCommands(program, client), askLoggedIn);
  addInviteCommands(program, askLoggedIn);
  addAlertsCommand(program, (payload, text) => printResult(client(), payload, () => text));

  addAdminCommands(program, client);
  return program;
}

function addFileCommands(deck: Command, client: () => ClientOptions): void {
  const repeated = (value: string, earlier: string[] = []) => [...earlier, value];
  const withListOptions = (command: Command) =>
    command
      .option(
        '--from <language>',
        "the language of the words, such as it (default: the header's)",
        languageCode,
      )
      .option('--to <language>', "the language of the translations (default: the header's)", languageCode)
      .option(
        '--columns <word,translation>',
        'by number or by header; more columns give more translations',
        (text) => text.split(',').map((name) => name.trim()),
      )
      .option('--roles <column=role,…>', `what a column holds: ${ROLE_NAMES.join(', ')}`, columnRoles)
      .option('--header', 'the first row names the columns')
      .option('--no-header', 'the first row is an entry')
      .option(
        '--lines-per-card <count>',
        'in a list of one column: 2 if each meaning stands under its word',
        wholeNumber(1, MAX_LINES_PER_CARD),
      )
      .option('--encoding <name>', 'such as windows-1250, if letters come out wrong')
      .option('--sheet <name>', "a workbook's sheet (default: the first visible one)")
      .option('--anki-deck <name>', "an Anki package's deck (default: the largest); repeatable", repeated)
      .option('--note-type <name>', "an Anki package's note type (default: all); repeatable", repeated);

  withListOptions(
    define(
      deck,
      'preview <file>',
      'read a word list as import would; needs no server',
      'deck preview week3.csv --columns 2,3',
      'deck preview verbs.csv --roles 2=forms,4=answer --no-header',
    ),
  ).action(async (file, options) => (await lists()).preview(file, { ...client(), ...options }));
  withListOptions(
    define(
      deck,
      'import <file>',
      'store a word list or an Anki package as your deck',
      'deck import week3.xlsx --name week3 --from fr --to en',
      'deck import italian.apkg --from it --to en',
    ),
  )
    .option('--name <deck>', "its name (default: the file's)")
    .option('--replace', 'replace your deck of that name')
    .action(async (file, options) => (await lists()).importList(file, { ...client(), ...options }));
  define(deck, 'export <deck> [file]', 'write a deck as CSV', 'deck export week3 week3.csv')
    .option('--anki', 'write text for Anki to import instead')
    .option(...LEVEL_OPTION)
    .action(async (name, file, options) =>
      (await import('./commands/export.js')).exportDeck(name, file, { ...client(), ...options }),
    );
  define(
    deck,
    'check <deck>',
    'judge "word<TAB>answer" lines from standard input',
    'deck check it-en < answers.tsv',
  )
    .option(...REVERSE_OPTION)
    .option(...STRICT_OPTION)
    .action(async (name, { reverse, strict }) =>
      (await import('./commands/check.js')).check(reverse ? reverseOf(name) : name, { ...client(), strict }),
    );
}
