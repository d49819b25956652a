import { LRUCache } from 'lru-cache';
import { type Clock, DAY_MS } from '../base/clock.js';
import { seriesAfter } from '../domain/results/report.js';
import type { Participant } from '../domain/results/result.js';
import type { Series } from '../protocol/games.js';
import type { ServerEvent } from '../protocol/messages.js';
import type { Match } from './match.js';
import type { MatchSetup } from './match-setup.js';

/** Long enough for a client to notice a dead connection, return and send its last answer again. */
const WHOLE = { ttl: 120_000, max: 2000 };
const SUMMARIES = { ttl: DAY_MS, max: 5000 };
const PURGE_MS = 60_000;
const NO_SERIES: Series = { wins: [0, 0], draws: 0, first: 0 };

/** What a rematch needs of a player's last match. */
export interface MatchSummary extends Pick<MatchSetup, 'match' | 'settings' | 'origin'> {
  participants: Participant[];
  seat: number;
  /** With this match counted, if it was one of two players and has a result. */
  series?: Series;
  /** The player's last event, if the store has no report to send in its place. */
  end?: ServerEvent<'matchEnded' | 'matchAdjourned' | 'matchCalledOff'>;
}

/** The last match of each user and guest: whole for two minutes, and as a summary for a day. */
export class FinishedMatches {
  readonly #whole: LRUCache<string, Match>;
  readonly #summaries: LRUCache<string, MatchSummary>;
  #purge: NodeJS.Timeout | undefined;

  constructor(clock: Clock) {
    const timing = { perf: clock, ttlResolution: 0 };
    this.#whole = new LRUCache({ ...WHOLE, ...timing });
    this.#summaries = new LRUCache({ ...SUMMARIES, ...timing });
  }

  wholeOf(account: string): Match | undefined {
    return this.#whole.get(account);
  }

  summaryOf(account: string): MatchSummary | undefined {
    return this.#summaries.get(account);
  }

  /** For a player who has resigned, this is called again when the match has ended. */
  set(account: string, match: Match): void {
    const { id, setup, result } = match;
    const seat = match.seatOf(account);
    // A result that only guests and bots played for is not stored.
    const isStored = result !== undefined && match.participants[seat]?.kind !== 'guest';
    this.#whole.set(account, match);
    this.#summaries.set(account, {
      match: id,
      settings: setup.settings,
      origin: setup.origin,
      participants: match.participants,
      seat,
      series: result?.participants.length === 2 ? seriesAfter(setup.series ?? NO_SERIES, result) : undefined,
      end: isStored ? undefined : match.ending?.(seat),
    });
    this.#purgeLater();
  }

  delete(account: string): void {
    this.#whole.delete(account);
    this.#summaries.delete(account);
  }

  /** The timer would otherwise keep a stopped server in memory until its last summary has expired. */
  stopPurging(): void {
    clearTimeout(this.#purge);
  }

  /** The caches would otherwise hold what has expired until it is asked for. */
  #purgeLater(): void {
    if (this.#purge || this.#summaries.size === 0) return;
    this.#purge = setTimeout(() => {
      this.#whole.purgeStale();
      this.#summaries.purgeStale();
      this.#purge = undefined;
      this.#purgeLater();
    }, PURGE_MS).unref();
  }
}
