import { countWhile } from '../../../base/search.js';
import { fold } from '../../../base/text.js';
import type { MigrationInput, StoredRecord } from '../migration-step.js';
import { type Answers, addUpTo, type Counts, type MatchRow, type Outcome } from './format-1.js';

/** A challenge for later was played within a week, or a little more if it was accepted at the last moment. */
const LATER_WINDOW_MS = 8 * 86_400_000;
const PAGE_ITEMS = 32;

/** One user's part in a match. Answers are named by their number, so that this stays small. */
export interface Part {
  user: string;
  outcome: Outcome;
  /** The user's score after the match. */
  score: number;
  /** The answers that were stored with the match. */
  entry?: number;
  /** Otherwise, earlier answers that could be the first half of a challenge for later, the latest first. */
  earlierEntries: number[];
}

/** Reads one user's rows, and pairs each with the user's answers. */
export function partsOf(
  before: MigrationInput['before'],
  user: string,
  finalScore: number,
): [MatchRow, Part][] {
  const key = fold(user);
  const counts = before.get(`diary:${key}`) as Counts;
  const rows = Array.from(
    { length: counts.matches },
    (_, at) => before.get(`match:${key}:${at}`) as MatchRow,
  );
  const answersAt = (entry: number) => before.get(`answers:${key}:${entry}`) as Answers;
  const ownTotals = (row: MatchRow) => row[6].find(([nickname]) => fold(nickname) === key);
  const times = Array.from({ length: rows.length && counts.entries }, (_, entry) => answersAt(entry)[0]);
  const unpaired = new Map<number, number[]>();
  for (const [entry, at] of times.entries()) if (!unpaired.get(at)?.push(entry)) unpaired.set(at, [entry]);

  let score = finalScore - rows.reduce((sum, row) => sum + pointsIn(row), 0);
  function pointsIn(row: MatchRow): number {
    return row[4] ? (ownTotals(row)?.[1] ?? 0) : 0;
  }
  const paired = new Set<number>();
  return rows.map((row) => {
    const [, at, mode, deck, , outcome, players] = row;
    const own = ownTotals(row);
    const possibleSeats = mode === 'duel' && own ? [own] : players;
    const fits = (entry: number) => {
      if (paired.has(entry)) return false;
      const [, entryDeck, attempts] = answersAt(entry);
      return entryDeck === deck && possibleSeats.some((totals) => addUpTo(attempts, totals));
    };
    const entry = unpaired.get(at)?.find(fits);
    const earlierEntries: number[] = [];
    if (entry !== undefined) paired.add(entry);
    // The challenger of a challenge for later had the second seat.
    else if (mode === 'duel' && own === players[1]) {
      let earlier = countWhile(times.length, (each) => (times[each] as number) <= at);
      while (earlier-- > 0 && (times[earlier] as number) > at - LATER_WINDOW_MS)
        if (fits(earlier)) earlierEntries.push(earlier);
    }
    score += pointsIn(row);
    return [row, { user, outcome, score, entry, earlierEntries }];
  });
}

/** The pages of a B+ tree of match ids by time. An item is `[time, match]`, or `[first time, page, matches]`. */
export function* historyPages(user: string, rows: MatchRow[]): Generator<StoredRecord> {
  let items: [number, string | number, number?][] = rows.map(([match, at]) => [at, match]);
  items.sort(([a], [b]) => a - b);
  let lastPage = 0;
  while (items.length > PAGE_ITEMS) {
    const branches: typeof items = [];
    for (let first = 0; first < items.length; first += PAGE_ITEMS) {
      const page = items.slice(first, first + PAGE_ITEMS);
      yield [`history:${fold(user)}:${++lastPage}`, { items: page }];
      branches.push([page[0]?.[0] ?? 0, lastPage, page.reduce((sum, [, , size = 1]) => sum + size, 0)]);
    }
    items = branches;
  }
  if (items.length > 0) yield [`history:${fold(user)}`, { items, lastPage }];
}
