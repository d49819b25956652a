import { Argument, type Command, InvalidArgumentError, Option } from 'commander';
import { LOG_LEVELS } from '../src/base/failure.js';
import { DEFAULT_HOST, DEFAULT_HTTP_PORT, DEFAULT_PORT } from '../src/protocol/address.js';
import { REGISTRATIONS } from '../src/protocol/registration.js';
import { SERVICE_NAMES, TRANSLATE_POLICIES } from '../src/translate/settings.js';
import { addAppealCommands } from './appeal-commands.js';
import { define } from './define.js';
import { addInviteCommands, addTeacherCommands } from './invite-commands.js';
import { type ClientOptions, languageCode, wholeNumber } from './options.js';
import type { Query } from './queries.js';

/** An option that can also be set in the environment: `--http-port` as `WORDQUIZZLE_HTTP_PORT`. */
function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  const name = `WORDQUIZZLE_${option.name().toUpperCase().replaceAll('-', '_')}`;
  // Commander takes any value for "on", and an empty one for a value.
  const isUnset = option.required ? /^$/ : /^(?:|0|false|no|off)$/i;
  if (isUnset.test(process.env[name] ?? '')) delete process.env[name];
  return option.env(name);
}

const dataFolder = () => setting('--data <folder>', 'where users.json is kept').default('./data');
const storeUrl = () =>
  setting('--store <url>', "a cluster's Redis or Valkey server, such as redis://10.0.0.5:6379");
const publicUrl = () =>
  setting(
    '--public-url <url>',
    'where browsers find the page, for the links that the server makes',
  ).argParser(httpUrl);
const assumeDurable = () =>
  setting('--assume-durable', 'use a store that does not show whether it keeps every write');

export function addServeCommand(program: Command, global: () => ClientOptions): void {
  const port = wholeNumber(0, 65_535);
  const serve = define(
    program,
    'serve',
    'run the server',
    'serve',
    'serve --host 0.0.0.0',
    'serve --dictionary animali.txt',
  );
  const settings = [
    setting('--host <address>', 'where to listen; 0.0.0.0 or :: lets other machines in, over TLS').default(
      DEFAULT_HOST,
    ),
    setting('--port <port>', 'for TCP and UDP; 0 picks a free one').argParser(port).default(DEFAULT_PORT),
    setting('--http-port <port>', 'for HTTP and WebSocket; 0 picks a free one')
      .argParser(port)
      .default(DEFAULT_HTTP_PORT),
    dataFolder(),
    storeUrl(),
    assumeDurable(),
    setting(
      '--drain-seconds <count>',
      "how long a node's stop waits for rooms and real-time games (default: 25)",
    ).argParser(wholeNumber(0, 86_400)),
    publicUrl(),
    setting('--registration <who>', 'who may make an account (default: open)').choices(REGISTRATIONS),
    setting('--privacy-notice <file>', 'a text file that the page links to'),
    setting('--imprint <file>', 'another, which says who runs the server'),
    setting('--tls-cert <file>', 'your certificate chain, in PEM (default: one that the server makes)'),
    setting('--tls-key <file>', 'its key, if that is in another file'),
    setting('--require-tls', 'ask for TLS from this machine too'),
    setting(
      '--trust-proxy <addresses>',
      'the proxies that end TLS for this server, such as 127.0.0.1,10.0.0.0/8',
    ).argParser((text) => text.split(',').map((each) => each.trim())),
    setting('--max-connections <count>', 'how many at once (default: 20000)').argParser(
      wholeNumber(1, 10_000_000),
    ),
    setting(
      '--replay-megabytes <size>',
      'the disk that replays may take; 0 keeps none (default: 200)',
    ).argParser(wholeNumber(0, 10_000)),
    setting('--daily-backups <count>', 'how many to keep in the data folder; 0 makes none')
      .argParser(wholeNumber(0, 1000))
      .default(7),
    setting('--no-rate-limits', 'lift the limits on rates and on connections per address, for load tests'),
    setting('--log-level <level>', 'the least that is logged').choices(LOG_LEVELS).default('info'),
    setting('--log-format <format>', 'of the log on standard error (default: text on a terminal)').choices([
      'json',
      'text',
    ]),
    setting('--dictionary <file>', 'make a word list the default deck'),
    setting('--from <language>', "the language of the dictionary's words (default: it)").argParser(
      languageCode,
    ),
    setting('--to <language>', 'the language to translate them into (default: en)').argParser(languageCode),
    setting('--translate <when>', 'which words go to the translator (default: missing)').choices(
      TRANSLATE_POLICIES,
    ),
    setting('--translator <service>', 'the translation service (default: mymemory)').choices(SERVICE_NAMES),
    setting('--translator-url <url>', "the service's base URL").argParser(httpUrl),
  ];
  for (const option of settings) serve.addOption(option);
  serve.action(async (options) =>
    (await import('./commands/serve.js')).serve({ ...options, json: global().json }),
  );
}

export function addAdminCommands(program: Command, global: () => ClientOptions): void {
  const admin = define(
    program,
    'admin',
    "look after a server's data folder or a cluster's store, whether it runs or not",
    'admin users',
    'admin backup ~/monday --data /srv/words',
  );
  for (const option of [dataFolder(), storeUrl(), assumeDurable(), publicUrl()]) admin.addOption(option);
  const users = () => import('./commands/admin/users.js');
  const data = () => import('./commands/admin/data.js');
  const options = () => ({ json: global().json, ...admin.opts<{ data: string }>() });

  define(admin, 'users', 'list everyone', 'admin users').action(async () => (await users()).users(options()));
  define(admin, 'show <name>', 'show one user', 'admin show ada').action(async (name) =>
    (await users()).show(name, options()),
  );
  define(admin, 'reset-password <name>', 'give a user a new, random password', 'admin reset-password ada')
    .option('--password-stdin', 'read it from standard input instead')
    .action(async (name, own) => (await users()).resetPassword(name, { ...options(), ...own }));
  define(admin, 'ban <name>', 'keep a user out, and their data in', 'admin ban ada').action(async (name) =>
    (await users()).ban(name, true, options()),
  );
  define(admin, 'unban <name>', 'let them back in', 'admin unban ada').action(async (name) =>
    (await users()).ban(name, false, options()),
  );
  define(admin, 'delete <name>', 'delete a user, with their decks and history', 'admin delete ada').action(
    async (name) => (await users()).deleteUser(name, options()),
  );
  define(
    admin,
    'backup [folder]',
    'copy the store to a new folder (default: one inside the data folder)',
    'admin backup ~/monday',
  ).action(async (folder) => (await data()).backUp(folder, options()));
  define(
    admin,
    'restore <backup>',
    'go back to a backup, keeping what it replaces',
    'admin restore ~/monday',
  ).action(async (backup) => (await data()).restore(backup, options()));
  define(
    admin,
    'export [file]',
    'write users.json as of now (default: to standard output)',
    'admin export users-monday.json',
  ).action(async (file) => (await data()).exportUsers(file, options()));
  define(
    admin,
    'migrate',
    "copy a data folder into a cluster's store, or back",
    'admin migrate to-store --data ./data --store redis://10.0.0.5:6379',
    'admin migrate to-folder --data ./data --store redis://10.0.0.5:6379',
  )
    .addArgument(new Argument('<way>', 'which way').choices(['to-store', 'to-folder']))
    .action(async (way) => (await import('./commands/admin/migrate.js')).migrate(way, options()));
  define(admin, 'check', 'read every file, and report any damage', 'admin check').action(async () =>
    (await data()).check(options()),
  );
  define(
    admin,
    'recover',
    'make a folder that will not start usable, keeping all that can be kept',
    'admin recover',
  ).action(async () => (await data()).recover(options()));
  const ask = async (query: Query) => (await import('./commands/admin/access.js')).ask(query, options());
  addAppealCommands(admin, "the server's decks", ask);
  addTeacherCommands(admin, ask);
  addInviteCommands(admin, ask);
}

function httpUrl(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('It must be a URL that starts with http:// or https://.');
}
