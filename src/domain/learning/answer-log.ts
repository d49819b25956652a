import { type Records, type Table, tableIn } from '../records.js';
import {
  type DiaryEntry,
  entryFrom,
  type MatchSummary,
  matchFrom,
  type StoredEntry,
  type StoredMatch,
  storedEntry,
  storedMatch,
} from './answer-log-format.js';

export type { DiaryEntry, MatchSummary };

interface Counts {
  entries: number;
  matches: number;
}

const NONE: Counts = { entries: 0, matches: 0 };

/** Each user's answers and matches, numbered from 0 and only ever added to. */
export class Diaries {
  readonly #counts: Table<Counts>;
  readonly #entries: Table<StoredEntry>;
  readonly #matches: Table<StoredMatch>;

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
    if (entry) this.#entries.set(`${user}:${entries++}`, storedEntry(entry));
    if (match) this.#matches.set(`${user}:${matches++}`, storedMatch(match));
    this.#counts.set(user, { entries, matches });
  }

  entriesFrom(user: string, first: number): DiaryEntry[] {
    const { entries } = this.countsOf(user);
    return entries > first
      ? latest(this.#entries, user, entries, entries - first)
          .reverse()
          .map(entryFrom)
      : [];
  }

  /** Of the first `count` entries. */
  stampOf(user: string, count: number): string {
    return this.#entries.stampOf(`${user}:${count - 1}`);
  }

  /** Newest first. */
  latestEntries(user: string, limit: number): DiaryEntry[] {
    return latest(this.#entries, user, this.countsOf(user).entries, limit).map(entryFrom);
  }

  latestMatches(user: string, limit: number, offset: number): MatchSummary[] {
    return latest(this.#matches, user, this.countsOf(user).matches - offset, limit).map(matchFrom);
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
  const keys: string[] = [];
  for (let at = end - 1; at >= 0 && keys.length < limit; at--) keys.push(`${user}:${at}`);
  return table.getAll(keys) as Item[];
}
