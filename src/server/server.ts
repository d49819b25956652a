import { randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import { type Clock, systemClock } from '../base/clock.js';
import { type Log, stackOf } from '../base/failure.js';
import type { Random } from '../base/random.js';
import { quoted } from '../base/text.js';
import {
  canonicalHost,
  DEFAULT_HOST,
  DEFAULT_HTTP_PORT,
  DEFAULT_PORT,
  formatAddress,
  isLoopback,
} from '../protocol/address.js';
import { shuttingDown } from '../protocol/errors.js';
import { leaveAdminPass } from '../store/admin-pass.js';
import type { DeckSettings } from '../store/catalog.js';
import type { DatabaseSummary } from '../store/database.js';
import { Dealer } from '../translate/dealer.js';
import type { TranslationSettings } from '../translate/settings.js';
import { openTranslator, type Translator } from '../translate/translator.js';
import type { Accept } from '../transport/connection.js';
import { type Listeners, listen } from '../transport/listeners.js';
import { startPool } from '../workers/pool.js';
import { Lobby } from './lobby.js';
import { Router } from './router.js';
import { Session } from './session.js';
import { hashToken } from './tokens.js';

export type { Clock, Random };

/** The options of `wordquizzle serve`, and what a test injects. */
export interface ServerOptions extends DeckSettings, TranslationSettings {
  host?: string;
  port?: number;
  httpPort?: number;
  data?: string;
  rateLimits?: boolean;
  clock?: Clock;
  random?: Random;
  log?: Log;
}

export interface RunningServer {
  host: string;
  port: number;
  httpPort: number;
  usersFile: DatabaseSummary;
  /** Resolves if a worker dies, after which the server can only be closed. */
  crashed: Promise<Error>;
  /** Settles running matches, tells the players and writes `users.json`. */
  close(): Promise<void>;
}

export async function startServer(options: ServerOptions = {}): Promise<RunningServer> {
  const {
    port = DEFAULT_PORT,
    httpPort = DEFAULT_HTTP_PORT,
    translate = 'missing',
    rateLimits = true,
  } = options;
  const { clock = systemClock, random = Math.random, log = console.error } = options;
  const host = canonicalHost(options.host ?? DEFAULT_HOST);
  if (!isLoopback(host)) {
    throw new Error(
      `Refusing to listen on ${quoted(host)}: without TLS, passwords would cross the network in the clear. ` +
        `Use a loopback address such as ${DEFAULT_HOST}.`,
    );
  }
  const folder = resolve(options.data ?? 'data');
  const reportBug = (bug: unknown) => log(stackOf(bug));
  const { dictionary, from, to } = options;
  const pool = await startPool(
    { folder, dictionary, from, to, translates: translate !== 'never' },
    rateLimits,
    log,
  );
  const { store, passwords } = pool;

  let translator: Translator | undefined;
  let listeners: Listeners | undefined;
  try {
    if (translate !== 'never') translator = await openTranslator(options, folder, clock, log);
    const dealer = new Dealer(translate, translator, clock);
    const lobby = new Lobby({
      store,
      dealer,
      sendDatagram: (datagram, to) => listeners?.sendDatagram(datagram, to),
      clock,
      random,
      reportBug,
    });
    const adminKey = randomBytes(32).toString('hex');
    const router = new Router({
      store,
      passwords,
      lobby,
      dealer,
      adminKeyHash: hashToken(adminKey),
      clock,
      random,
      reportBug,
    });
    const sessions = new Set<Session>();
    const accept: Accept = (connection) => {
      const session = new Session(connection);
      sessions.add(session);
      return {
        receive: (frame) => router.frame(session, frame),
        closed() {
          sessions.delete(session);
          lobby.leave(session);
        },
      };
    };
    const receiveDatagram = router.datagram.bind(router);
    listeners = await listen({ host, port, httpPort, accept, receiveDatagram, log });
    const withdrawPass = leaveAdminPass(folder, {
      server: formatAddress({ host, port: listeners.port }),
      key: adminKey,
    });

    const shutDown = async () => {
      listeners?.close();
      withdrawPass();
      await lobby.stop();
      for (const { connection } of sessions) connection.closeWith(shuttingDown());
      await Promise.all([translator?.close(), pool.close()]);
    };
    let closing: Promise<void> | undefined;
    return {
      host,
      port: listeners.port,
      httpPort: listeners.httpPort,
      usersFile: pool.summary,
      crashed: pool.crashed,
      close: () => (closing ??= shutDown()),
    };
  } catch (error) {
    listeners?.close();
    await Promise.all([translator?.close(), pool.close()]);
    throw error;
  }
}
