import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Client } from '../clients/client.js';
import { joinColyseus } from '../clients/colyseus.js';
import { connectTcp, connectWebSocket } from '../clients/frames.js';
import { connectSocketIo } from '../clients/socket-io.js';
import { built, newFolder, type Ports, type ServerProcess, startServer } from './processes.js';
import { defaultDeck, journalEmptied, serveUsers } from './product.js';
import type { Options } from './scenario.js';
import { range, seedUsers, tokenOf } from './seed.js';

export interface Server extends ServerProcess {
  logIn(user: number): Promise<Client>;
  /** Resolves once the work that the server has put off is done too. */
  caughtUp?(): Promise<void>;
}

export interface Contender {
  name: string;
  start(users: number, options: Options): Promise<Server>;
}

/** Well under a listener's backlog. */
const LOGINS_AT_ONCE = 50;

export async function resumed(connecting: Promise<Client>, user: number): Promise<Client> {
  const client = await connecting;
  await client.request('resume', { token: tokenOf(user) });
  return client;
}

const product = (name: string, connect: (ports: Ports) => Promise<Client>): Contender => ({
  name,
  async start(users, { nodeFlags }) {
    const server = await serveUsers(users, nodeFlags);
    return {
      ...server,
      logIn: (user) => resumed(connect(server), user),
      caughtUp: () => journalEmptied(server),
    };
  },
});

const peer = (
  name: string,
  script: string,
  connect: (ports: Ports, token: string) => Promise<Client>,
): Contender => ({
  name,
  async start(users) {
    const deckFile = join(newFolder(), 'deck.json');
    writeFileSync(deckFile, JSON.stringify(await defaultDeck()));
    const server = await startServer([built(script), seedUsers(users), deckFile]);
    return { ...server, logIn: (user) => connect(server, tokenOf(user)) };
  },
});

export const OVER_TCP = product('WordQuizzle, TCP', connectTcp);
export const OVER_WEBSOCKET = product('WordQuizzle, WebSocket', connectWebSocket);
export const SOCKET_IO = peer('Socket.IO', 'socket-io.js', connectSocketIo);
/** Those that keep everything in memory. */
export const PEERS = [SOCKET_IO, peer('Colyseus', 'colyseus.js', joinColyseus)];
export const DURABLE_PEER = peer('Socket.IO with SQLite', 'socket-io-sqlite.js', connectSocketIo);
export const DUEL_FLOOR = peer('Floor', 'duel-floor.js', async (ports, token) => {
  const client = await connectTcp(ports);
  await client.request('resume', { token });
  return client;
});
export const TRANSPORTS = [
  ['TCP', OVER_TCP],
  ['WebSocket', OVER_WEBSOCKET],
] as const;

/** Logs the first users in, each on a connection of their own. */
export async function logInMany(server: Pick<Server, 'logIn'>, count: number): Promise<Client[]> {
  const clients: Client[] = [];
  while (clients.length < count) {
    const users = range(Math.min(LOGINS_AT_ONCE, count - clients.length), clients.length);
    clients.push(...(await Promise.all(users.map(server.logIn))));
  }
  return clients;
}

export function shutDown(server: ServerProcess, clients: Client[]): Promise<void> {
  for (const client of clients) client.close();
  return server.stop();
}
