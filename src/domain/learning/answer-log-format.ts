import type { Outcome, PastMatch, Verdict } from '../../protocol/messages.js';
import type { Attempt } from '../../words/attempt.js';

// A diary is stored as lists. The names of the fields would more than double its size, and the time to write it.

/** Answers given together: those of a match, or one in practice. */
export interface DiaryEntry {
  at: number;
  deck: string;
  attempts: readonly Attempt[];
}

/** A match as history keeps it. */
export type MatchSummary = Omit<PastMatch, 'endedAt'> & { at: number };

/** A word alone was answered rightly, as it is written. */
type StoredAttempt = string | [word: string, verdict: Verdict, spellingOrTyped?: string];
export type StoredEntry = [at: number, deck: string, attempts: StoredAttempt[]];

type StoredPlayer = [name: string, points: number, right: number, wrong: number, unanswered: number];
export type StoredMatch = [
  match: string,
  at: number,
  mode: string,
  deck: string,
  rated: boolean,
  outcome: Outcome,
  players: StoredPlayer[],
];

export function storedEntry({ at, deck, attempts }: DiaryEntry): StoredEntry {
  return [at, deck, attempts.map(storedAttempt)];
}

export function entryFrom([at, deck, attempts]: StoredEntry): DiaryEntry {
  return { at, deck, attempts: attempts.map(attemptFrom) };
}

export function storedMatch({ match, at, mode, deck, rated, outcome, players }: MatchSummary): StoredMatch {
  const rows = players.map(
    (each): StoredPlayer => [each.name, each.points, each.right, each.wrong, each.unanswered],
  );
  return [match, at, mode, deck, rated, outcome, rows];
}

export function matchFrom([match, at, mode, deck, rated, outcome, rows]: StoredMatch): MatchSummary {
  const players = rows.map(([name, points, right, wrong, unanswered]) => ({
    name,
    points,
    right,
    wrong,
    unanswered,
  }));
  return { match, at, mode, deck, rated, outcome, players };
}

function storedAttempt({ word, verdict, spelling, typed }: Attempt): StoredAttempt {
  const text = spelling ?? typed;
  if (text !== undefined) return [word, verdict, text];
  return verdict === 'right' ? word : [word, verdict];
}

function attemptFrom(stored: StoredAttempt): Attempt {
  if (typeof stored === 'string')
    return { word: stored, verdict: 'right', spelling: undefined, typed: undefined };
  const [word, verdict, text] = stored;
  const isRight = verdict === 'right';
  return { word, verdict, spelling: isRight ? text : undefined, typed: isRight ? undefined : text };
}
