import { Command, InvalidArgumentError, Option } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { DEFAULT_HOST, DEFAULT_HTTP_PORT, DEFAULT_PORT } from '../src/protocol/address.js';
import { SERVICE_NAMES, TRANSLATE_POLICIES } from '../src/translate/settings.js';
import { challengeRequest, serverAddress, wholeNumber, withChallengeOptions } from './options.js';
import * as queries from './queries.js';

// Each command's code is loaded when it runs, so that the quick ones stay quick.
const account = () => import('./commands/account.js');
const ask = () => import('./commands/ask.js');
const match = () => import('./commands/match.js');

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

  const add = (parent: Command, usage: string, description: string, ...examples: string[]) =>
    withExamples(parent.command(usage).description(description), examples);
  const client = () => program.opts();

  add(
    program,
    'play',
    'play interactively: friends, ranking, challenges and invitations',
    'play --as ada',
  ).action(async () => (await import('./commands/play.js')).play(client()));

  withServeOptions(add(program, 'serve', 'run the server', 'serve', 'serve --dictionary animali.txt')).action(
    async (options) => (await import('./commands/serve.js')).serve({ ...options, json: client().json }),
  );

  for (const [verb, description] of [
    ['register', 'create an account and log in'],
    ['login', 'log in and stay so on this machine'],
  ] as const) {
    add(program, `${verb} <name>`, description, `${verb} ada`, `${verb} ada --password-stdin < password.txt`)
      .option('--password-stdin', 'read the password from standard input')
      .action(async (name, options) => (await account()).signIn(verb, name, { ...client(), ...options }));
  }
  add(program, 'logout', 'revoke the saved login', 'logout --as ada').action(async () =>
    (await account()).logout(client()),
  );

  const friends = add(
    program,
    'friends',
    'list your friends and who is online',
    'friends',
    'friends add bo',
  ).action(async () => (await ask()).askLoggedIn(queries.friends, client()));
  add(friends, 'add <name>', 'become friends, both ways at once', 'friends add bo').action(async (name) =>
    (await ask()).askLoggedIn(queries.addFriend(name), client()),
  );
  add(friends, 'remove <name>', 'end a friendship, both ways', 'friends remove bo').action(async (name) =>
    (await ask()).askLoggedIn(queries.removeFriend(name), client()),
  );
  add(program, 'score', 'show your score', 'score --as bo').action(async () =>
    (await ask()).askLoggedIn(queries.score, client()),
  );
  add(program, 'ranking', 'rank you and your friends', 'ranking --json').action(async () =>
    (await ask()).askLoggedIn(queries.ranking, client()),
  );

  withChallengeOptions(
    add(program, 'challenge', 'invite a friend and play', 'challenge bo --words 10', 'challenge --bot'),
  ).action(async (name, options) => (await match()).challenge(challengeRequest(name, options), client()));
  add(program, 'wait', 'stay online until you have played one match', 'wait --accept')
    .option('--accept', 'accept the first invitation without asking')
    .action(async (options) => (await match()).wait({ ...client(), ...options }));

  const deck = add(program, 'deck', 'look at the decks of words', 'deck list', 'deck show it-en');
  add(deck, 'list', 'list the decks', 'deck list').action(async () =>
    (await ask()).askAsGuest(queries.decks, client()),
  );
  add(deck, 'show <deck>', "show a deck's words and translations", 'deck show it-en').action(async (name) =>
    (await ask()).askAsGuest(queries.wholeDeck(name), client()),
  );
  return program;
}

function withExamples(command: Command, examples: string[]): Command {
  return command.addHelpText(
    'before',
    `Example:\n${examples.map((each) => `  wordquizzle ${each}\n`).join('')}`,
  );
}

function withServeOptions(command: Command): Command {
  const port = wholeNumber(0, 65_535);
  return command
    .option('--host <address>', 'the loopback address to listen on', DEFAULT_HOST)
    .option('--port <port>', 'for TCP and UDP; 0 picks a free one', port, DEFAULT_PORT)
    .option('--http-port <port>', 'for WebSocket; 0 picks a free one', port, DEFAULT_HTTP_PORT)
    .option('--data <folder>', 'where users.json is kept', './data')
    .option('--dictionary <file>', 'make a list of words, one a line, the default deck')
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

function languageCode(text: string): string {
  if (/^[a-z]{2,3}(?:[-_][a-z\d]{2,8})*$/i.test(text))
    return text.replace(/^[a-z]+/i, (code) => code.toLowerCase());
  throw new InvalidArgumentError('It must be a language code such as it, en or pt-BR.');
}

function httpUrl(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('It must be a URL that starts with http:// or https://.');
}
