import { setTimeout as sleep } from 'node:timers/promises';
import type { MatchLog } from '../domain/results/replay.js';
import { modeNamed } from '../games/modes.js';
import { QuizzleError } from '../protocol/errors.js';
import type { Journal, Opening } from '../server/journal.js';
import type { Matches } from '../server/matches.js';
import { KEYS } from '../storage/redis/keys.js';
import type { Store } from '../storage/store.js';
import { judgingFor } from '../workers/lexicons.js';
import type { Bus } from './mesh/bus.js';
import { claimOn } from './mesh/claims.js';

const RETRY_MS = 200;

export interface Heir {
  matches: Matches;
  /** Their match is here now. */
  expect(name: string): void;
  store: Store;
  reportBug(bug: unknown): void;
}

/** The running matches in the store: a list for each, its opening and then its inputs, and for each node those that it owns. */
export class MatchJournal implements Journal {
  /** While matches are being taken up, whose players must wait for them. */
  adopting: Promise<void> | undefined;
  readonly #bus: Bus;

  constructor(bus: Bus) {
    this.#bus = bus;
  }

  open({ plan, ...opening }: Opening): void {
    const { match, people, terms } = plan;
    const claims = people.map((name) => claimOn({ kind: 'player', name }));
    const stored = {
      ...opening,
      plan: { ...plan, judging: undefined },
      version: modeNamed(terms.mode).version,
    };
    this.#bus.write('HSET', KEYS.owned + this.#bus.id, match, JSON.stringify(claims));
    this.#bus.write('RPUSH', KEYS.match + match, JSON.stringify(stored));
  }

  add(match: string, input: MatchLog['inputs'][number]): void {
    this.#bus.write('RPUSH', KEYS.match + match, JSON.stringify(input));
  }

  close(match: string): void {
    this.#bus.write('HDEL', KEYS.owned + this.#bus.id, match);
    this.#bus.write('DEL', KEYS.match + match);
  }

  /** Goes on with each match that this node owns and does not run. */
  adopt(heir: Heir): void {
    const { id } = this.#bus;
    const adopting = Promise.resolve(this.adopting).then(async () => {
      // The store's worker has a connection of its own, which may be back a moment later.
      while (this.#bus.id === id && !(await this.#tryAdopting(heir, id))) await sleep(RETRY_MS);
      if (this.adopting === adopting) this.adopting = undefined;
    });
    this.adopting = adopting;
  }

  async #tryAdopting(heir: Heir, id: string): Promise<boolean> {
    const owned = await this.#bus.ask<string[]>('HKEYS', KEYS.owned + id).catch(() => undefined);
    const running = new Set(heir.matches.tables.map((table) => table.id));
    const outcomes = (owned ?? []).map(async (match) => {
      try {
        if (!running.has(match)) await this.#resume(heir, id, match);
      } catch (error) {
        if (error instanceof QuizzleError && error.code === 'storage-failed') return false;
        heir.reportBug(error);
        this.close(match);
      }
      return true;
    });
    return owned !== undefined && (await Promise.all(outcomes)).every(Boolean);
  }

  async #resume({ matches, expect, store }: Heir, id: string, match: string): Promise<void> {
    const lines = await this.#bus.ask<string[]>('LRANGE', KEYS.match + match, 0, -1);
    const [stored, ...inputs] = lines.map((line) => JSON.parse(line));
    if (!stored) return this.close(match);
    const { plan, version } = stored as Opening & { version: number };
    const [judging, ...reports] = await Promise.all([
      judgingFor(plan.terms),
      ...plan.people.map((name) => store.pastReport(name, match)),
    ]);
    if (this.#bus.id !== id) return;
    if (reports.some(Boolean) || version !== modeNamed(plan.terms.mode).version) return this.close(match);
    matches.resume({ ...stored, plan: { ...plan, judging } }, inputs);
    for (const name of plan.people) if (matches.isPlaying(name)) expect(name);
  }
}
