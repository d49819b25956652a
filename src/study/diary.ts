import type { PastMatch } from '../protocol/messages.js';
import type { Attempt } from '../words/attempt.js';
import { type Records, type Table, tableIn } from './records.js';

/** Answers given together: those of a match, or one in practice. */
export interface DiaryEntry {
  at: number;
  deck: string;
  attempts: readonly Attempt[];
}

/** A match as history keeps it. */
export type MatchSummary = Omit<PastMatch, 'endedAt'> & { at: number };

interface Counts {
  entries: number;
  matches: number;
}

const NONE: Counts = { entries: 0, matches: 0 };

/** Each user's answers and matches, numbered from 0 and only ever added to. */
export class Diaries {
  readonly #counts: Table<Counts>;
  readonly #entries: Table<DiaryEntry>;
  readonly #matches: Table<MatchSummary>;

  constructor(records: Records) {
    this.#counts = tableIn(records, 'diary');
    this.#entries = tableIn(records, 'answers');
    this.#matches = tableIn(records, 'match');
  }

  countsOf(user: string): Counts {
    return this.#counts.get(user) ?? NONE;
  }

  add(user: string, entry: DiaryEntry | undefined, match?: MatchSummary): void {
    let { entries, matches } = this.countsOf(user);
    if (entry) this.#entries.set(`${user}:${entries++}`, entry);
    if (match) this.#matches.set(`${user}:${matches++}`, match);
    this.#counts.set(user, { entries, matches });
  }

  entriesFrom(user: string, first: number): DiaryEntry[] {
    const { entries } = this.countsOf(user);
    return entries > first ? latest(this.#entries, user, entries, entries - first).reverse() : [];
  }

  /** Of the first `count` entries. */
  stampOf(user: string, count: number): string {
    return this.#entries.stampOf(`${user}:${count - 1}`);
  }

  /** Newest first. */
  latestEntries(user: string, limit: number): DiaryEntry[] {
    return latest(this.#entries, user, this.countsOf(user).entries, limit);
  }

  latestMatches(user: string, limit: number, offset: number): MatchSummary[] {
    return latest(this.#matches, user, this.countsOf(user).matches - offset, limit);
  }

  forget(user: string): void {
    const counts = this.countsOf(user);
    if (counts === NONE) return;
    for (let at = 0; at < counts.entries; at++) this.#entries.set(`${user}:${at}`, undefined);
    for (let at = 0; at < counts.matches; at++) this.#matches.set(`${user}:${at}`, undefined);
    this.#counts.set(user, undefined);
  }
}

function latest<Item>(table: Table<Item>, user: string, end: number, limit: number): Item[] {
  const keys = Array.from({ length: Math.min(limit, end) }, (_, back) => `${user}:${end - 1 - back}`);
  return table.getAll(keys) as Item[];
}
