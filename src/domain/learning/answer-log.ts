import type { Verdict } from '../../protocol/messages.js';
import type { PastReview } from '../../protocol/requests/transfer.js';
import type { Rating } from '../../protocol/study.js';
import type { Attempt } from '../../words/attempt.js';
import { type Records, type Table, tableIn, type UserData } from '../records.js';

const FORGOTTEN_AT_ONCE = 200;

/** A correction of the answer to `word` that was logged at `at`. The learner claims it as right; a deck's owner accepts it. */
export interface Amendment {
  kind: 'claimed' | 'accepted' | 'undone';
  word: string;
  at: number;
}

/** What an entry may hold beside answers. */
interface Extras {
  /** Absent for a game. */
  source?: 'typed' | 'graded';
  /** The learner's own grade of the entry's one attempt. */
  rating?: Rating;
  /** The word was asked whether due or not. */
  isRevision?: true;
  /** Words that the match's report lists as missed, although they were not reached, or were right in the end. */
  listed?: string[];
  imported?: [word: string, reviews: PastReview[]][];
  amendment?: Amendment;
  suspended?: string[];
  unsuspended?: string[];
}

/** Answers given together: those of a match, or one in practice. Only a wrong one keeps what was typed. */
export interface AnswerLogEntry extends Extras {
  at: number;
  deck: string;
  attempts: readonly Attempt[];
}

// Entries are stored as lists, since the names of the fields would more than double their size. A word that stands
// alone was answered rightly, as it is written.
type StoredAttempt = string | [word: string, verdict: Verdict, spellingOrTyped?: string];
type StoredEntry = [at: number, deck: string, attempts: StoredAttempt[], extras?: Extras];

/** Each user's answers, in entries that are numbered from 0 and never changed. Their review schedule follows from it. */
export class AnswerLog implements UserData {
  readonly #counts: Table<number>;
  readonly #entries: Table<StoredEntry>;

  constructor(records: Records) {
    this.#counts = tableIn(records, 'answer-count');
    this.#entries = tableIn(records, 'answers');
  }

  add(user: string, { at, deck, attempts, ...extras }: AnswerLogEntry): void {
    const count = this.countOf(user);
    const stored: StoredEntry = [at, deck, attempts.map(storedAttempt)];
    if (Object.values(extras).some(Boolean)) stored.push(extras);
    this.#entries.set(`${user}:${count}`, stored);
    this.#counts.set(user, count + 1);
  }

  countOf(user: string): number {
    return this.#counts.get(user) ?? 0;
  }

  /** Up to `limit` entries from the one numbered `first` on, the oldest first. */
  range(user: string, first: number, limit: number): AnswerLogEntry[] {
    const length = Math.min(limit, this.countOf(user) - first);
    const keys = Array.from({ length }, (_, at) => `${user}:${first + at}`);
    return (this.#entries.getAll(keys) as StoredEntry[]).map(([at, deck, attempts, extras]) => ({
      at,
      deck,
      attempts: attempts.map(attemptFrom),
      ...extras,
    }));
  }

  /** The newest first. */
  latest(user: string, limit: number): AnswerLogEntry[] {
    return this.range(user, Math.max(0, this.countOf(user) - limit), limit).reverse();
  }

  /** Changes if any of the user's first `count` entries does, which only a deletion or a failed transaction can cause. */
  stampOf(user: string, count: number): string {
    return this.#entries.stampOf(`${user}:${count - 1}`);
  }

  forgetPart(user: string): boolean {
    const left = this.countOf(user) - FORGOTTEN_AT_ONCE;
    if (left > 0) this.#cutTo(user, left);
    return left > 0;
  }

  forgetUser(user: string): void {
    if (this.countOf(user) > 0) this.#cutTo(user, 0);
  }

  #cutTo(user: string, length: number): void {
    const count = this.countOf(user);
    for (let at = length; at < count; at++) this.#entries.set(`${user}:${at}`, undefined);
    this.#counts.set(user, length || undefined);
  }
}

function storedAttempt({ word, verdict, spelling, typed }: Attempt): StoredAttempt {
  const text = verdict === 'right' ? spelling : typed;
  if (text !== undefined) return [word, verdict, text];
  return verdict === 'right' ? word : [word, verdict];
}

function attemptFrom(stored: StoredAttempt): Attempt {
  if (typeof stored === 'string') return { word: stored, verdict: 'right' };
  const [word, verdict, text] = stored;
  const isRight = verdict === 'right';
  return { word, verdict, spelling: isRight ? text : undefined, typed: isRight ? undefined : text };
}
