import type { Clock } from '../base/clock.js';
import type { Log } from '../base/failure.js';
import type { Random } from '../base/random.js';
import type { Registration } from '../protocol/registration.js';
import type { DeckSettings } from '../storage/built-in-decks.js';
import type { TranslationSettings } from '../translate/settings.js';
import type { Passwords } from '../workers/pool.js';
import type { TlsSettings } from './certificates.js';
import type { LegalSettings } from './legal-documents.js';

/** The options of `wordquizzle serve`, and what a test injects. */
export interface ServerOptions extends DeckSettings, TranslationSettings, TlsSettings, LegalSettings {
  host?: string;
  port?: number;
  httpPort?: number;
  data?: string;
  /** The URL of a Redis or Valkey server, which makes this one node of a cluster. */
  store?: string;
  /** For a hosted store that does not show its settings. */
  assumeDurable?: boolean;
  /** How long a node's stop waits for rooms and real-time games to finish. */
  drainSeconds?: number;
  /** How long a node may be silent before the others take it for dead. Tests shorten it. */
  leaseMs?: number;
  /** Where browsers find the page, for the links to rooms and matches. */
  publicUrl?: string;
  /** Who may make an account. A node of a cluster sets it for all, and without it leaves it as it is. */
  registration?: Registration;
  rateLimits?: boolean;
  maxConnections?: number;
  /** How much disk the logs of matches may take. */
  replayMegabytes?: number;
  /** How many daily backups to keep in the data folder. `serve` has a default; here it is none. */
  dailyBackups?: number;
  metricsToken?: string;
  /** For a server that one admin command runs for itself. Others then find no pass in the folder. */
  adminKey?: string;
  /** Times durations. Unless `date` is given too, it also tells the date, as milliseconds since 1970. */
  clock?: Clock;
  date?: () => number;
  /** Times heartbeats and stalled connections. It is apart from `clock`, since clients keep real time. */
  networkClock?: Clock;
  /** What a millisecond of measured work counts as. A test whose clock stands still gives 0, or a large number. */
  workWeight?: number;
  random?: Random;
  /** Hashes in place of the password workers, for tests that need no strong hash. */
  passwords?: Passwords;
  log?: Log;
}
