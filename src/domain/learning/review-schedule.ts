import { fsrs, Rating } from 'ts-fsrs';
import { DAY_MS, HOUR_MS } from '../../base/clock.js';
import type { Work } from '../../base/work.js';
import type { Attempt } from '../../words/attempt.js';
import type { AnswerLogEntry } from './answer-log.js';
import { earliestStreakStart } from './calendar.js';
import { DeckMemory, type Memory } from './deck-memory.js';

/** With FSRS's published weights, aiming at 90% recall. */
const scheduler = fsrs();
const KNOWN_RECALL = 0.8;
export const TALLIED_DAYS = 90;
/** Every time zone's midnight falls on a quarter of an hour. */
const TALLY_MS = HOUR_MS / 4;

type Tally = readonly [answered: number, right: number];

type SavedWord = [
  word: string,
  stability: number,
  difficulty: number,
  answeredAt: number,
  dueAt: number,
  isMissed: boolean,
  right: number,
  wrong: number,
];

export interface SavedSchedule {
  learnt: number;
  decks: [deck: string, words: SavedWord[]][];
  tallies: [at: number, tally: Tally][];
}

/** One user's schedule. It follows from their answer log, so a saved one only spares reading all of that. */
export class ReviewSchedule {
  /** How many entries of the answer log the schedule includes. */
  learnt = 0;
  /** How many words it holds. */
  size = 0;
  readonly decks = new Map<string, DeckMemory>();
  readonly tallies = new Map<number, Tally>();

  static *restore(saved: SavedSchedule): Work<ReviewSchedule> {
    const schedule = new ReviewSchedule();
    schedule.learnt = saved.learnt;
    for (const [at, tally] of saved.tallies) schedule.tallies.set(at, tally);
    for (const [deck, words] of saved.decks) {
      for (const [word, stability, difficulty, answeredAt, dueAt, isMissed, right, wrong] of words) {
        schedule.#remember(deck, word, { stability, difficulty, answeredAt, dueAt, isMissed, right, wrong });
        yield;
      }
    }
    return schedule;
  }

  learn({ at, deck, attempts }: AnswerLogEntry): void {
    const slot = at - (at % TALLY_MS);
    let [answered, right] = this.tallies.get(slot) ?? [0, 0];
    for (const attempt of attempts) {
      this.#remember(deck, attempt.word, after(this.decks.get(deck)?.words.get(attempt.word), attempt, at));
      answered++;
      if (attempt.verdict === 'right') right++;
    }
    this.tallies.set(slot, [answered, right]);
    this.learnt++;
  }

  /** Old tallies are dropped, unless the streak may reach back to them. */
  save(now: number): SavedSchedule {
    const since = Math.min(now - TALLIED_DAYS * DAY_MS, earliestStreakStart(this.tallies.keys(), now));
    return {
      learnt: this.learnt,
      decks: Array.from(this.decks, ([deck, { words }]) => [
        deck,
        [...words].sort((a, b) => a[1].answeredAt - b[1].answeredAt).map(savedWord),
      ]),
      tallies: [...this.tallies].filter(([at]) => at >= since),
    };
  }

  #remember(deck: string, word: string, memory: Memory): void {
    let known = this.decks.get(deck);
    if (!known) {
      known = new DeckMemory();
      this.decks.set(deck, known);
    }
    const { size } = known.words;
    known.remember(word, memory);
    this.size += known.words.size - size;
  }
}

function savedWord([word, memory]: [string, Memory]): SavedWord {
  const { stability, difficulty, answeredAt, dueAt, isMissed, right, wrong } = memory;
  return [word, stability, difficulty, answeredAt, dueAt, isMissed, right, wrong];
}

function after(before: Memory | undefined, { verdict, spelling }: Attempt, at: number): Memory {
  const isMissed = verdict !== 'right';
  const rating = isMissed ? Rating.Again : spelling ? Rating.Hard : Rating.Good;
  const days = before ? daysBetween(before.answeredAt, at) : 0;
  const { stability, difficulty } = scheduler.next_state(before ?? null, days, rating);
  return {
    stability,
    difficulty,
    answeredAt: at,
    dueAt: isMissed ? at : at + scheduler.next_interval(stability, days) * DAY_MS,
    isMissed,
    right: (before?.right ?? 0) + Number(!isMissed),
    wrong: (before?.wrong ?? 0) + Number(isMissed),
  };
}

export function isKnown({ isMissed, answeredAt, stability }: Memory, now: number): boolean {
  return !isMissed && scheduler.forgetting_curve(daysBetween(answeredAt, now), stability) >= KNOWN_RECALL;
}

/** Calendar days in UTC, as FSRS counts them. */
function daysBetween(earlier: number, later: number): number {
  return Math.max(0, Math.floor(later / DAY_MS) - Math.floor(earlier / DAY_MS));
}
