import { setFlagsFromString } from 'node:v8';
import type { RunningServer, ServerOptions } from 'wordquizzle/server';
import { counted } from '../../src/base/text.js';
import { DEFAULT_SERVER, formatAddress } from '../../src/protocol/address.js';
import { reportFailure } from '../failure.js';
import { type LogSettings, openLog } from '../log.js';
import { printResult } from '../output.js';
import { bold, dim } from '../style.js';

type ServeOptions = ServerOptions & LogSettings & { json?: boolean };

export async function serve(options: ServeOptions): Promise<void> {
  // A server outlives whoever was reading its output.
  for (const stream of [process.stdout, process.stderr])
    stream.removeAllListeners('error').on('error', () => {});
  const { log, close } = openLog(options);
  const failure = await run({ ...options, log }).catch((error) => error);
  const isFlushed = await close();
  if (failure) reportFailure(failure, options.json === true);
  // Lines that nobody reads would keep the process alive.
  if (!isFlushed) process.exit();
}

async function run({ json, ...options }: ServeOptions & Required<Pick<ServerOptions, 'log'>>): Promise<void> {
  // Handlers stay on: under npm, one Ctrl-C arrives twice, and the second must not cut the flush short.
  const stopped = new Promise<undefined>((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve(undefined));
  });
  // By the package's name, so that the server stays out of the executable's bundle.
  const { startServer } = await import('wordquizzle/server');
  const server = await startServer({
    ...options,
    translatorKey: process.env.WORDQUIZZLE_TRANSLATOR_KEY,
    translatorEmail: process.env.WORDQUIZZLE_TRANSLATOR_EMAIL,
    metricsToken: process.env.WORDQUIZZLE_METRICS_TOKEN,
    leaseMs: process.env.WORDQUIZZLE_LEASE_MS ? Number(process.env.WORDQUIZZLE_LEASE_MS) : undefined,
  });
  // V8 would let each heap grow to four times what it holds. Set before the start, a flag would slow it, since Node's
  // own modules are then compiled anew.
  setFlagsFromString('--heap-growing-percent=50');
  const { port, httpPort, fingerprint, browserFingerprint, usersFile } = server;
  const [invite] = invitesTo(server);
  const listening = {
    event: 'listening',
    port,
    httpPort,
    file: usersFile.path,
    users: usersFile.users,
    fingerprint,
    browserFingerprint,
    ...invite,
  };
  printResult({ json }, listening, () => welcome(server, options));
  if (json || !process.stdout.isTTY) options.log(usersLine(server), { level: 'info', ...listening });

  const crash = await Promise.race([stopped, server.crashed]);
  await server.close();
  if (crash) throw crash;
  options.log(options.store ? 'Stopped.' : `Stopped. ${usersFile.path} is up to date.`, {
    level: 'info',
    event: 'stopped',
  });
}

function usersLine({ usersFile: { path, users, isNew } }: RunningServer): string {
  return `Users are kept in ${path} (${isNew ? 'new' : counted(users, 'user')}).`;
}

/** One for each address at which other machines may find the server. */
function invitesTo({
  publicHosts,
  port,
  httpPort,
  fingerprint,
}: RunningServer): { command: string; link: string }[] {
  return publicHosts.map((host) => ({
    command: `wordquizzle --server ${formatAddress({ host, port }).replace(/^\[.*/, '"$&"')} --fingerprint ${fingerprint}`,
    link: `https://${formatAddress({ host, port: httpPort })}/`,
  }));
}

function welcome(server: RunningServer, { host, requireTls }: ServerOptions): string {
  const address = formatAddress(server);
  const isPlain = !requireTls && !server.publicHosts.includes(server.host);
  // Under `npm start` or npx, the command is not on the PATH of the user's other terminals.
  const command = [
    process.env.npm_command ? 'npx wordquizzle' : 'wordquizzle',
    ...(address === DEFAULT_SERVER ? [] : [`--server ${address}`]),
    ...(isPlain ? [] : [`--fingerprint ${server.fingerprint}`]),
  ];
  const invites = invitesTo(server).flatMap(({ command, link }) => ['', `  ${bold(command)}`, `  ${link}`]);
  const http = formatAddress({ ...server, port: server.httpPort });
  return [
    `${bold('WordQuizzle')} is listening on ${formatAddress({ host: host || server.host, port: server.port })} (TCP and UDP).`,
    `Programs can also connect to ${isPlain ? 'ws' : 'wss'}://${http}/ws.`,
    usersLine(server),
    '',
    `To play in a browser, open ${bold(`${isPlain ? 'http' : 'https'}://${http}/`)}`,
    `Or open another terminal${process.env.npm_command ? ' in this folder' : ''} and run:`,
    '',
    `  ${bold(command.join(' '))}`,
    '',
    ...(invites.length > 0
      ? ['Friends on other machines connect over TLS. Send them:', ...invites]
      : [dim('Only this machine can connect. For friends on others, start with --host 0.0.0.0.')]),
    '',
    ...(invites.length > 0 || !isPlain
      ? [
          'If a browser warns, the SHA-256 fingerprint that it shows must be',
          `  ${server.browserFingerprint}`,
          '',
        ]
      : []),
    'Ctrl-C stops the server.',
  ].join('\n');
}
