import { setTimeout as sleep } from 'node:timers/promises';
import type { TimedInput } from '../games/input-log.js';
import { modeNamed } from '../games/modes.js';
import type { MatchRegistry } from '../play/match-registry.js';
import { liveAccountOf, type MatchSetup } from '../play/match-setup.js';
import type { LiveMatchLog, PlayServices } from '../play/services.js';
import { QuizzleError } from '../protocol/errors.js';
import { KEYS } from '../storage/redis/keys.js';
import { judgingFor } from '../workers/lexicons.js';
import type { Bus } from './mesh/bus.js';
import { claimOn } from './mesh/claims.js';

const RETRY_MS = 200;

/** The lobby in which matches that were taken over go on. */
export interface Successor extends Pick<PlayServices, 'store' | 'reportBug'> {
  matches: MatchRegistry;
  /** Is called for each player whose match is now in this lobby. */
  expect(name: string): void;
}

/** The running matches in the store: a list for each, its setup and then its inputs, and for each node those that it owns. */
export class LiveMatches implements LiveMatchLog {
  /** Is set while matches are being resumed, so that their players can wait for them. */
  resuming: Promise<void> | undefined;
  readonly #bus: Bus;

  constructor(bus: Bus) {
    this.#bus = bus;
  }

  open(setup: MatchSetup): void {
    const { match, settings } = setup;
    const claims = accountsIn(setup).map((name) => claimOn({ kind: 'player', name }));
    const stored = { ...setup, judging: undefined, version: modeNamed(settings.mode).version };
    this.#bus.write('HSET', KEYS.owned + this.#bus.id, match, JSON.stringify(claims));
    this.#bus.write('RPUSH', KEYS.match + match, JSON.stringify(stored));
  }

  add(match: string, input: TimedInput): void {
    this.#bus.write('RPUSH', KEYS.match + match, JSON.stringify(input));
  }

  close(match: string): void {
    this.#bus.write('HDEL', KEYS.owned + this.#bus.id, match);
    this.#bus.write('DEL', KEYS.match + match);
  }

  /** Goes on with each match that this node owns and does not run. */
  resumeOwned(successor: Successor): void {
    const { id } = this.#bus;
    const resuming = Promise.resolve(this.resuming).then(async () => {
      // The store's worker has a connection of its own, which may be back a moment later.
      while (this.#bus.id === id && !(await this.#tryResuming(successor, id))) await sleep(RETRY_MS);
      if (this.resuming === resuming) this.resuming = undefined;
    });
    this.resuming = resuming;
  }

  async #tryResuming(successor: Successor, id: string): Promise<boolean> {
    const owned = await this.#bus.ask<string[]>('HKEYS', KEYS.owned + id).catch(() => undefined);
    const outcomes = (owned ?? []).map(async (match) => {
      try {
        if (!successor.matches.running.has(match)) await this.#resume(successor, id, match);
      } catch (error) {
        if (error instanceof QuizzleError && error.code === 'storage-failed') return false;
        successor.reportBug(error);
        this.close(match);
      }
      return true;
    });
    return owned !== undefined && (await Promise.all(outcomes)).every(Boolean);
  }

  async #resume({ matches, expect, store }: Successor, id: string, match: string): Promise<void> {
    const lines = await this.#bus.ask<string[]>('LRANGE', KEYS.match + match, 0, -1);
    const [stored, ...inputs] = lines.map((line) => JSON.parse(line));
    if (!stored) return this.close(match);
    const { version, ...setup } = stored as MatchSetup & { version: number };
    const [judging, hasResult] = await Promise.all([judgingFor(setup.settings), store.hasResult(match)]);
    if (this.#bus.id !== id) return;
    if (hasResult || version !== modeNamed(setup.settings.mode).version) return this.close(match);
    matches.resume({ ...setup, judging }, inputs);
    for (const name of accountsIn(setup)) if (matches.currentOf(name)) expect(name);
  }
}

function accountsIn({ participants }: MatchSetup): string[] {
  return participants.flatMap((participant) => liveAccountOf(participant) ?? []);
}
