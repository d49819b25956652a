import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Card, MAX_LEVEL } from '../../src/protocol/messages.js';
import { journalFiles } from '../../src/storage/folder/journal.js';
import { connectTcp } from '../clients/frames.js';
import { built, newFolder, runNode, type ServerProcess, startServer } from './processes.js';
import { nameOf, PASSWORD, range, seedUsers } from './seed.js';

export interface Product extends ServerProcess {
  folder: string;
}

export type Cli = (args: string[], input?: string, nodeFlags?: string[]) => Promise<string>;

export const DECK = 'it-en';
const EXECUTABLE = built('../../dist/wordquizzle.cjs');
const POLL_MS = 20;

export async function serveFolder(
  folder: string,
  nodeFlags: string[],
  { rateLimits = false } = {},
): Promise<Product> {
  const server = await startServer([
    ...nodeFlags,
    ...[EXECUTABLE, 'serve', '--json', ...(rateLimits ? [] : ['--no-rate-limits']), '--log-level', 'error'],
    ...['--data', folder, '--port', '0', '--http-port', '0'],
  ]);
  return { ...server, folder };
}

/** Resolves once the server has also opened its default deck and read its word list. */
export async function serveUsers(
  users: number,
  nodeFlags: string[],
  folder = dirname(seedUsers(users)),
): Promise<Product> {
  const server = await serveFolder(folder, nodeFlags);
  const client = await connectTcp(server);
  await client.request('check', { deck: DECK, answers: [{ word: 'cane', text: 'dgo' }] });
  client.close();
  return server;
}

/** Resolves once a snapshot has taken over all that was in the journal. */
export async function journalEmptied({ folder }: Product): Promise<void> {
  while (journalFiles(folder).length > 0) await sleep(POLL_MS);
}

/** The command line of a user who has logged in. */
export async function cliOf({ port }: Product, user: number): Promise<Cli> {
  const env = { WORDQUIZZLE_HOME: newFolder(), WORDQUIZZLE_SERVER: `127.0.0.1:${port}` };
  const cli: Cli = (args, input, nodeFlags = []) => runNode([...nodeFlags, EXECUTABLE, ...args], input, env);
  await cli(['login', nameOf(user), '--password-stdin'], PASSWORD);
  return cli;
}

let deck: Promise<{ cards: Card[]; levels: number[] }> | undefined;

/** The default deck as the product serves it, with the size of each level. */
export function defaultDeck() {
  deck ??= serveFolder(newFolder(), []).then(async (server) => {
    const client = await connectTcp(server);
    const levels: Card[][] = [];
    for (const level of range(MAX_LEVEL, 1))
      levels.push((await client.request('deck', { deck: DECK, level })).entries);
    client.close();
    await server.stop();
    return { cards: levels.flat(), levels: levels.map(({ length }) => length) };
  });
  return deck;
}

export const deckCards = async () => (await defaultDeck()).cards;
