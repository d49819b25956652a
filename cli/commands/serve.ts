import type { RunningServer, ServerOptions } from 'wordquizzle/server';
import { counted } from '../../src/base/text.js';
import { DEFAULT_SERVER, formatAddress } from '../../src/protocol/address.js';
import { printResult } from '../output.js';
import { bold } from '../style.js';

export async function serve({ json, ...options }: ServerOptions & { json?: boolean }): Promise<void> {
  // Handlers stay on: under npm, one Ctrl-C arrives twice, and the second must not cut the flush short.
  const stopped = new Promise<undefined>((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve(undefined));
  });
  // A server outlives whoever was reading its output.
  for (const stream of [process.stdout, process.stderr])
    stream.removeAllListeners('error').on('error', () => {});

  // By the package's name, so that the server stays out of the executable's bundle.
  const { startServer } = await import('wordquizzle/server');
  const server = await startServer({
    ...options,
    translatorKey: process.env.WORDQUIZZLE_TRANSLATOR_KEY,
    translatorEmail: process.env.WORDQUIZZLE_TRANSLATOR_EMAIL,
  });
  const { port, httpPort, usersFile } = server;
  if (json) console.error(usersLine(server));
  printResult(
    { json },
    { event: 'listening', port, httpPort, file: usersFile.path, users: usersFile.users },
    () => welcome(server),
  );

  const crash = await Promise.race([stopped, server.crashed]);
  await server.close();
  if (crash) throw crash;
  console.error(`Stopped. ${usersFile.path} is up to date.`);
}

function usersLine({ usersFile: { path, users, isNew } }: RunningServer): string {
  return `Users are kept in ${path} (${isNew ? 'new' : counted(users, 'user')}).`;
}

function welcome(server: RunningServer): string {
  const address = formatAddress(server);
  // Under `npm start` or npx, the command is not on the PATH of the user's other terminals.
  const program = process.env.npm_command ? 'npx wordquizzle' : 'wordquizzle';
  const command = address === DEFAULT_SERVER ? program : `${program} --server ${address}`;
  return [
    `${bold('WordQuizzle')} is listening on ${address} (TCP and UDP).`,
    `Programs can also connect to ws://${formatAddress({ ...server, port: server.httpPort })}/ws.`,
    usersLine(server),
    '',
    `To play, open another terminal${process.env.npm_command ? ' in this folder' : ''} and run:`,
    '',
    `  ${bold(command)}`,
    '',
    'Ctrl-C stops the server.',
  ].join('\n');
}
