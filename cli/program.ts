import { Command, InvalidArgumentError, Option } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { DEFAULT_HOST, DEFAULT_HTTP_PORT, DEFAULT_PORT } from '../src/protocol/address.js';
import { SERVICE_NAMES, TRANSLATE_POLICIES } from '../src/translate/settings.js';
import { define, withExamples } from './define.js';
import { type ClientOptions, languageCode, serverAddress, wholeNumber } from './options.js';
import { addAppealCommands, addPlayerCommands, LEVEL_OPTION } from './player-commands.js';

// Each command's code is loaded when it runs, so that the quick ones stay quick.
const account = () => import('./commands/account.js');
const ask = () => import('./commands/ask.js');
const lists = () => import('./commands/lists.js');
const match = () => import('./commands/match.js');

const DATA_OPTION = ['--data <folder>', 'where users.json is kept', './data'] as const;

export function createProgram(): Command {
  const program = new Command('wordquizzle')
    .description('Challenge your friends to vocabulary duels. Without a command, it starts `play`.')
    .version(manifest.version)
    .addOption(
      new Option('--server <host:port>', 'the server (default: that of the latest login)')
        .env('WORDQUIZZLE_SERVER')
        .argParser(serverAddress),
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

  withServeOptions(
    define(program, 'serve', 'run the server', 'serve', 'serve --dictionary animali.txt'),
  ).action(async (options) =>
    (await import('./commands/serve.js')).serve({ ...options, json: client().json }),
  );

  for (const [verb, description] of [
    ['register', 'create an account and log in'],
    ['login', 'log in and stay so on this machine'],
  ] as const) {
    define(
      program,
      `${verb} <name>`,
      description,
      `${verb} ada`,
      `${verb} ada --password-stdin < password.txt`,
    )
      .option('--password-stdin', 'read the password from standard input')
      .action(async (name, options) => (await account()).signIn(verb, name, { ...client(), ...options }));
  }
  define(program, 'logout', 'revoke the saved login', 'logout --as ada').action(async () =>
    (await account()).logout(client()),
  );

  const deck = addPlayerCommands(program, {
    ask: async (query) => (await ask()).askLoggedIn(query, client()),
    askOpenly: async (query) => (await ask()).askOpenly(query, client()),
    challenge: async (request) => (await match()).challenge(request, client()),
    practice: async (request) => (await match()).practice(request, client()),
  });
  addFileCommands(deck, client);
  define(program, 'wait', 'stay online until you have played one match', 'wait --accept')
    .option('--accept', 'accept the first invitation without asking')
    .action(async (options) => (await match()).wait({ ...client(), ...options }));

  const admin = define(
    program,
    'admin',
    "look after a server's data folder, whether it runs or not",
    'admin appeals',
  ).option(...DATA_OPTION);
  addAppealCommands(admin, "the server's decks", async (query) =>
    (await import('./commands/admin.js')).askAsAdmin(query, { ...client(), data: admin.opts().data }),
  );
  return program;
}

function addFileCommands(deck: Command, client: () => ClientOptions): void {
  const withListOptions = (command: Command, needsLanguages: boolean) =>
    command
      .addOption(
        new Option('--from <language>', 'the language of the words, such as it')
          .argParser(languageCode)
          .makeOptionMandatory(needsLanguages),
      )
      .addOption(
        new Option('--to <language>', 'the language of the translations')
          .argParser(languageCode)
          .makeOptionMandatory(needsLanguages),
      )
      .option(
        '--columns <word,translation>',
        'by number or by header; more columns give more translations',
        (text) => text.split(',').map((name) => name.trim()),
      )
      .option('--encoding <name>', 'such as windows-1250, if letters come out wrong')
      .option('--sheet <name>', "a workbook's sheet (default: the first)");

  withListOptions(
    define(
      deck,
      'preview <file>',
      'read a word list as import would; needs no server',
      'deck preview week3.csv --columns 2,3',
    ),
    false,
  ).action(async (file, options) => (await lists()).preview(file, { ...client(), ...options }));
  withListOptions(
    define(
      deck,
      'import <file>',
      'store a word list as a deck of your own',
      'deck import week3.xlsx --name week3 --from fr --to en',
    ),
    true,
  )
    .option('--name <deck>', "its name (default: the file's)")
    .option('--replace', 'replace your deck of that name')
    .action(async (file, options) => (await lists()).importList(file, { ...client(), ...options }));
  define(deck, 'export <deck> [file]', 'write a deck as CSV', 'deck export week3 week3.csv')
    .option(...LEVEL_OPTION)
    .action(async (name, file, options) =>
      (await import('./commands/export.js')).exportDeck(name, file, { ...client(), ...options }),
    );
  define(
    deck,
    'check <deck>',
    'judge "word<TAB>answer" lines from standard input',
    'deck check it-en < answers.tsv',
  ).action(async (name) => (await import('./commands/check.js')).check(name, client()));
}

function withServeOptions(command: Command): Command {
  const port = wholeNumber(0, 65_535);
  return command
    .option('--host <address>', 'the loopback address to listen on', DEFAULT_HOST)
    .option('--port <port>', 'for TCP and UDP; 0 picks a free one', port, DEFAULT_PORT)
    .option('--http-port <port>', 'for WebSocket; 0 picks a free one', port, DEFAULT_HTTP_PORT)
    .option(...DATA_OPTION)
    .option('--dictionary <file>', 'make a word list the default deck')
    .option('--from <language>', "the language of the dictionary's words", languageCode, 'it')
    .option('--to <language>', 'the language to translate them into', languageCode, 'en')
    .addOption(
      new Option('--translate <when>', 'which words go to the translator')
        .choices(TRANSLATE_POLICIES)
        .default('missing'),
    )
    .addOption(
      new Option('--translator <service>', 'the translation service')
        .choices(SERVICE_NAMES)
        .default('mymemory'),
    )
    .option('--translator-url <url>', "the service's base URL", httpUrl)
    .option('--no-rate-limits', 'queue any number of logins, for load tests');
}

function httpUrl(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('It must be a URL that starts with http:// or https://.');
}
