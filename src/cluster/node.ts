import type { Clock } from '../base/clock.js';
import type { Log } from '../base/failure.js';
import type { Registration } from '../protocol/registration.js';
import type { PresenceServices } from '../server/presence.js';
import type { Sessions } from '../server/sessions.js';
import { type CertificateStore, certificateFrom, newCertificate } from '../storage/certificate.js';
import { FORMAT } from '../storage/format.js';
import type { StoreAddress } from '../storage/redis/address.js';
import { checkStore, connectToStore } from '../storage/redis/connection.js';
import { initializeFormat } from '../storage/redis/format.js';
import { KEYS } from '../storage/redis/keys.js';
import type { ClusterStore } from '../storage/redis/operations.js';
import { ClusterPresence } from './cluster-presence.js';
import { DatagramRelay } from './datagram-relay.js';
import { Membership } from './mesh/membership.js';
import { sharedLimits } from './shared-limit.js';
import { shareRegistration } from './shared-registration.js';

/** Inside the 30 seconds that most supervisors allow between SIGTERM and SIGKILL. */
const DEFAULT_DRAIN_SECONDS = 25;

const REPLACE_SCRIPT = `
if (redis.call('GET', KEYS[1]) or '') == ARGV[1] then redis.call('SET', KEYS[1], ARGV[2]) end
return redis.call('GET', KEYS[1])
`;

export interface NodeOptions extends StoreAddress {
  /** How long a stop waits for rooms and real-time games to finish. */
  drainSeconds?: number;
  /** It serves one admin command, and takes on no other node's matches. */
  isTransient: boolean;
  registration?: Registration;
  rateLimits: boolean;
  replayBytes: number;
  clock: Clock;
  log: Log;
}

/** The parts of a server that a cluster shares, each in place of the one that a lone server has to itself. */
export async function openNode(options: NodeOptions) {
  const { drainSeconds = DEFAULT_DRAIN_SECONDS, replayBytes, clock, log } = options;
  const redis = await connectToStore(options);
  try {
    await checkStore(redis, options);
    if ((await initializeFormat(redis)) < FORMAT)
      await (await import('../storage/migrations/upgrade-store.js')).upgradeStore(options);
  } catch (error) {
    redis.disconnect();
    throw error;
  }
  const membership = new Membership(redis, options, log);
  membership.takesOver = !options.isTransient;
  const { bus } = membership;
  const limits = options.rateLimits ? sharedLimits(clock, bus) : undefined;
  const relay = new DatagramRelay(membership, limits);

  return {
    limits,
    relay: relay.attach,
    shareRegistration: () => shareRegistration(redis, bus, options.registration, log),

    replays: {
      add: (match: string, json: string) => bus.write('keepReplay', match, json, replayBytes),
      find: async (match: string) => (await bus.ask<string>('HGET', KEYS.replays, match)) || undefined,
      close() {},
    },

    /** Players pin a certificate, and browsers remember one, so every node must show the same two. */
    certificates: {
      async pinned(hosts) {
        if (!(await redis.exists(KEYS.certificate)))
          await redis.setnx(KEYS.certificate, await newCertificate(hosts));
        return certificateFrom((await redis.getBuffer(KEYS.certificate)) as Buffer);
      },
      forBrowsers: async () => (await redis.get(KEYS.browserCertificate)) ?? '',
      replaceForBrowsers: (former, renewed) =>
        redis.eval(REPLACE_SCRIPT, 1, KEYS.browserCertificate, former, renewed) as Promise<string>,
    } satisfies CertificateStore,

    async join(given: PresenceServices, sessions: Sessions): Promise<ClusterPresence> {
      const presence = new ClusterPresence({
        ...given,
        membership,
        relay,
        sessions,
        drainMs: drainSeconds * 1000,
      });
      await membership.start(presence, () => (given.store as ClusterStore).requirePrimary());
      return presence;
    },

    async close(): Promise<void> {
      await membership.leave();
      redis.disconnect();
    },
  };
}
