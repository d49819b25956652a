import { randomBytes } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Clock, systemClock } from './base/clock.js';
import { type Log, stackOf } from './base/failure.js';
import type { Random } from './base/random.js';
import { Callers } from './net/callers.js';
import { ConnectionLimit, DEFAULT_MAX_CONNECTIONS } from './net/connection-limit.js';
import type { Listeners } from './net/listeners.js';
import {
  canonicalHost,
  DEFAULT_HOST,
  DEFAULT_HTTP_PORT,
  DEFAULT_PORT,
  formatAddress,
  isLoopback,
} from './protocol/address.js';
import { Backups } from './server/backups.js';
import { certificatesFor } from './server/certificates.js';
import { localHost, publicHosts } from './server/exposure.js';
import { readLegalDocuments } from './server/legal-documents.js';
import { createLimits } from './server/limits.js';
import { LocalPresence } from './server/local-presence.js';
import { Lateness } from './server/metrics.js';
import type { ServerOptions } from './server/options.js';
import { createPages } from './server/pages.js';
import type { PresenceServices } from './server/presence.js';
import { Router } from './server/router.js';
import { Sessions } from './server/sessions.js';
import { hashToken } from './server/tokens.js';
import { certificatesIn } from './storage/certificate.js';
import { leaveAdminPass } from './storage/folder/admin-pass.js';
import { keepDailyBackups } from './storage/folder/daily-backups.js';
import type { DatabaseSummary } from './storage/folder/database.js';
import { PRIVATE_FOLDER } from './storage/folder/disk.js';
import { removeAbandonedDrafts } from './storage/folder/drafts.js';
import { REPLAYS_FOLDER } from './storage/folder/file-names.js';
import { DEFAULT_REPLAY_MEGABYTES, ReplayFiles } from './storage/folder/replay-files.js';
import { CardTranslator } from './translate/card-translator.js';
import { startPool } from './workers/pool.js';

export type { Clock, Log, Random, ServerOptions };

/** The backups and repairs of a folder. They come on request, since they load the whole store into the calling thread. */
export const repairs = () => import('./storage/folder/repair.js');

/** Backs up, restores and migrates a cluster's store. */
export const clusterAdmin = () => import('./storage/transfer/admin.js');

export interface RunningServer {
  /** Where this machine reaches it, and where others do. */
  host: string;
  publicHosts: string[];
  port: number;
  httpPort: number;
  /** Of the certificate that terminals pin, if it speaks TLS. */
  fingerprint?: string;
  /** Of the certificate that browsers are shown just now. */
  readonly browserFingerprint?: string;
  usersFile: DatabaseSummary;
  /** Resolves if a worker died and cannot be replaced, after which the server can only be closed. */
  crashed: Promise<Error>;
  /** Ends running matches and rooms as they stand, tells the players and writes `users.json`. */
  close(): Promise<void>;
}

export async function startServer(options: ServerOptions = {}): Promise<RunningServer> {
  const {
    port = DEFAULT_PORT,
    httpPort = DEFAULT_HTTP_PORT,
    maxConnections = DEFAULT_MAX_CONNECTIONS,
    replayMegabytes = DEFAULT_REPLAY_MEGABYTES,
  } = options;
  const { translate = 'missing', rateLimits = true, dictionary, from, to, metricsToken } = options;
  const { clock = systemClock, networkClock = systemClock, random = Math.random } = options;
  const { date = options.clock ? () => Math.round(clock.now()) : Date.now } = options;
  const log: Log =
    options.log ?? ((message, { level = 'warn' } = {}) => /warn|error/.test(level) && console.error(message));
  const reportBug = (bug: unknown) => log(stackOf(bug), { level: 'error', event: 'bug' });
  const host = canonicalHost(options.host || DEFAULT_HOST);
  const folder = resolve(options.data ?? 'data');
  const callers = new Callers(options);

  // Run from last to first, at a stop or when a later step of the start fails.
  const undos: (() => unknown)[] = [];
  const shutDown = async () => {
    for (const undo of undos.toReversed()) await undo();
  };

  try {
    const documents = await readLegalDocuments(options);
    await removeAbandonedDrafts(folder);
    const replayBytes = replayMegabytes * 1e6;
    // A server that runs alone loads none of the cluster's code.
    const node = options.store
      ? await (await import('./cluster/node.js')).openNode({
          ...options,
          ...{
            store: options.store,
            isTransient: options.adminKey !== undefined,
            rateLimits,
            replayBytes,
            clock,
            log,
          },
        })
      : undefined;
    undos.push(() => node?.close());
    const starting = startPool(
      {
        folder,
        store: options.store,
        leaseMs: options.leaseMs,
        dictionary,
        from,
        to,
        translates: translate !== 'never',
      },
      rateLimits,
      log,
      options.passwords,
    );
    // These bring large libraries, which load while the store worker reads its files.
    const loading = Promise.all([import('./net/listeners.js'), import('./translate/translator.js')]);
    const pool = await starting;
    undos.push(pool.close);
    const [{ listen }, { openTranslator }] = await loading;
    const { store } = pool;
    // A node keeps nothing else there but the translator's cache.
    if (node && translate !== 'never') mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
    const translator = translate === 'never' ? undefined : await openTranslator(options, folder, clock, log);
    undos.push(() => translator?.close());
    const certificates = await certificatesFor(host, options, {
      ...{ clock, date, log },
      store: node?.certificates ?? certificatesIn(folder),
    });

    let listeners: Listeners | undefined;
    const cardTranslator = new CardTranslator(translate, translator, clock);
    const limits = rateLimits ? (node?.limits ?? createLimits(clock)) : undefined;
    const replays = node?.replays ?? new ReplayFiles(join(folder, REPLAYS_FOLDER), replayBytes, log);
    undos.push(() => replays.close());
    const lateness = new Lateness();
    const listening = () => listeners as Listeners;
    const sessions = new Sessions(limits, options.workWeight);
    const given: PresenceServices = {
      ...{ store, replays, cardTranslator, limits, clock, date, random, reportBug },
      games: pool.games,
      tickWasLate: lateness.add,
      datagrams: {
        send: (datagram, address) => listeners?.datagrams.send(datagram, address),
        newKeys: () => listening().datagrams.newKeys(),
      },
      // Plain HTTP: a guest holds no password, and would otherwise meet a warning about the certificate.
      guestOrigin: () =>
        options.publicUrl?.replace(/\/+$/, '') ??
        `http://${formatAddress({ host: publicHosts(host)[0] ?? localHost(host), port: listening().httpPort })}`,
    };
    const presence = (await node?.join(given, sessions)) ?? new LocalPresence(given);
    const { lobby } = presence;
    // A node does this whenever it takes over from another.
    if (!node) await lobby.rooms.endOrphans();
    const backups = node ? undefined : new Backups(folder);
    undos.push(() => backups?.close());
    if (backups && options.dailyBackups !== undefined) {
      const hasUsers = async () => (await store.health()).users > 0;
      const backUp = backups.backUp.bind(backups);
      undos.push(
        keepDailyBackups({ folder, count: options.dailyBackups, hasUsers, backUp, clock, date, log }),
      );
    }
    const registration = (await node?.shareRegistration()) ?? (async () => options.registration ?? 'open');
    const adminKey = options.adminKey ?? randomBytes(32).toString('hex');
    const router = new Router({
      ...given,
      replays,
      log,
      pool,
      backups,
      presence,
      sessions,
      registration,
      adminKeyHash: hashToken(adminKey),
      openTunnel: (caller) => listening().openTunnel(caller),
    });
    const readings = () => ({
      connections: sessions.size,
      online: lobby.online.size,
      matches: { running: lobby.matches.running.size, started: lobby.matches.startedCount },
      rooms: lobby.rooms.size,
      lateness,
      workerRestarts: pool.restarts(),
      requests: router.requests,
      errors: router.errors,
    });

    listeners = await listen({
      ...{ host, port, httpPort, certificates, callers, log },
      relay: node?.relay,
      connectionLimit: new ConnectionLimit(callers, maxConnections, rateLimits),
      accept: sessions.accepting(router.frame.bind(router), presence.leave.bind(presence)),
      receiveDatagram: router.datagram.bind(router),
      pages: createPages({ store, readings, registration, documents, metricsToken, reportBug }),
    });
    sessions.startSweeping(networkClock, presence.isTakingPart.bind(presence));
    if (certificates) undos.push(certificates.watch(listeners.renew));
    undos.push(listeners.dropConnections, async () => {
      listeners.close();
      sessions.stopSweeping();
      await presence.stop(sessions);
    });

    const address = { host: localHost(host), port: listeners.port };
    if (!options.adminKey && !node)
      undos.push(
        leaveAdminPass(folder, {
          server: formatAddress(address),
          key: adminKey,
          speaksTls: certificates !== undefined,
        }),
      );
    let closing: Promise<void> | undefined;
    return {
      ...address,
      publicHosts: isLoopback(host)
        ? []
        : [...new Set([...(certificates?.game.names ?? []), ...publicHosts(host)])],
      httpPort: listeners.httpPort,
      fingerprint: certificates?.game.fingerprint,
      get browserFingerprint() {
        return certificates?.web.fingerprint;
      },
      usersFile: pool.summary,
      crashed: pool.crashed,
      close: () => (closing ??= shutDown()),
    };
  } catch (error) {
    await shutDown();
    throw error;
  }
}
