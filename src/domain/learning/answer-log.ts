import type { Verdict } from '../../protocol/messages.js';
import type { Attempt } from '../../words/attempt.js';
import { type Records, type Table, tableIn, type UserData } from '../records.js';

/** Answers given together: those of a match, or one in practice. Only a wrong one keeps what was typed. */
export interface AnswerLogEntry {
  at: number;
  deck: string;
  attempts: readonly Attempt[];
}

// Entries are stored as lists, since the names of the fields would more than double their size. A word that stands
// alone was answered rightly, as it is written.
type StoredAttempt = string | [word: string, verdict: Verdict, spellingOrTyped?: string];
type StoredEntry = [at: number, deck: string, attempts: StoredAttempt[]];

/** Each user's answers, in entries that are numbered from 0 and never changed. Their review schedule follows from it. */
export class AnswerLog implements UserData {
  readonly #counts: Table<number>;
  readonly #entries: Table<StoredEntry>;

  constructor(records: Records) {
    this.#counts = tableIn(records, 'answer-count');
    this.#entries = tableIn(records, 'answers');
  }

  add(user: string, { at, deck, attempts }: AnswerLogEntry): void {
    const count = this.#countOf(user);
    this.#entries.set(`${user}:${count}`, [at, deck, attempts.map(storedAttempt)]);
    this.#counts.set(user, count + 1);
  }

  /** From the entry numbered `first` on, the oldest first. */
  since(user: string, first: number): AnswerLogEntry[] {
    return this.latest(user, this.#countOf(user) - first).reverse();
  }

  /** The newest first. */
  latest(user: string, limit: number): AnswerLogEntry[] {
    const keys: string[] = [];
    for (let at = this.#countOf(user) - 1; at >= 0 && keys.length < limit; at--) keys.push(`${user}:${at}`);
    return (this.#entries.getAll(keys) as StoredEntry[]).map(([at, deck, attempts]) => ({
      at,
      deck,
      attempts: attempts.map(attemptFrom),
    }));
  }

  /** Changes if any of the user's first `count` entries does, which only a deletion or an undo can cause. */
  stampOf(user: string, count: number): string {
    return this.#entries.stampOf(`${user}:${count - 1}`);
  }

  forgetUser(user: string): void {
    const count = this.#countOf(user);
    for (let at = 0; at < count; at++) this.#entries.set(`${user}:${at}`, undefined);
    if (count > 0) this.#counts.set(user, undefined);
  }

  #countOf(user: string): number {
    return this.#counts.get(user) ?? 0;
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
