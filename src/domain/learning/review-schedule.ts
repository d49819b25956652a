import { DAY_MS, HOUR_MS } from '../../base/clock.js';
import type { Work } from '../../base/work.js';
import type { Rating } from '../../protocol/study.js';
import type { Attempt } from '../../words/attempt.js';
import type { Amendment, AnswerLogEntry } from './answer-log.js';
import { earliestStreakStart } from './calendar.js';
import { DeckMemory } from './deck-memory.js';
import { type Memory, memoryOf, withReviews } from './memory.js';
import {
  AGAIN,
  GOOD,
  HARD,
  isAnswer,
  isRevision,
  isRight,
  type Review,
  reviewOf,
  sourceOf,
  timeOf,
} from './reviews.js';

export const TALLIED_DAYS = 90;
/** In every time zone the day turns on a quarter of an hour. */
const TALLY_MS = HOUR_MS / 4;

type Tally = readonly [answered: number, right: number];
type SavedWord = [word: string, reviews: readonly Review[], right: number, wrong: number];

export interface SavedSchedule {
  learnt: number;
  /** Version 0.1 saved none, so its schedules are read from the answer log again. */
  histories?: [deck: string, words: SavedWord[], suspended: string[], unsuspended?: string[]][];
  tallies: [at: number, tally: Tally][];
}

/** One user's schedule. It follows from their answer log, so a saved one only spares reading all of that. */
export class ReviewSchedule {
  /** How many entries of the answer log the schedule includes. */
  learnt = 0;
  /** How many words it holds, and how many reviews of them. */
  size = 0;
  reviews = 0;
  readonly decks = new Map<string, DeckMemory>();
  readonly tallies = new Map<number, Tally>();

  static *restore({ learnt, histories = [], tallies }: SavedSchedule): Work<ReviewSchedule> {
    const schedule = new ReviewSchedule();
    schedule.learnt = learnt;
    for (const [at, tally] of tallies) schedule.tallies.set(at, tally);
    for (const [id, words, suspended, unsuspended = []] of histories) {
      const deck = schedule.#deck(id);
      for (const word of suspended) deck.suspended.add(word);
      for (const word of unsuspended) deck.unsuspended.add(word);
      for (const [word, reviews, right, wrong] of words) {
        schedule.#remember(deck, word, memoryOf(reviews, right, wrong));
        yield;
      }
    }
    return schedule;
  }

  learn(entry: AnswerLogEntry): void {
    const { at, attempts, source = 'played', amendment } = entry;
    const deck = this.#deck(entry.deck);
    let right = 0;
    for (const attempt of attempts) {
      const review = reviewOf(at, entry.rating ?? rate(attempt), source, entry.isRevision);
      this.#add(deck, attempt.word, [review]);
      if (isRight(review)) right++;
    }
    if (attempts.length > 0) this.#tally(at, attempts.length, right);
    for (const word of entry.listed ?? []) this.#add(deck, word, [reviewOf(at, AGAIN, 'listed')]);
    for (const [word, past] of entry.imported ?? []) {
      const reviews = past.map(([at, rating]) => reviewOf(at, rating, 'graded'));
      this.#add(deck, word, reviews);
      for (const review of reviews) this.#tally(timeOf(review), 1, Number(isRight(review)));
    }
    if (amendment) this.#amend(deck, amendment);
    for (const word of entry.suspended ?? []) deck.suspended.add(word);
    for (const word of entry.unsuspended ?? []) {
      deck.suspended.delete(word);
      deck.unsuspended.add(word);
    }
    this.learnt++;
  }

  /** Old tallies are dropped, unless the streak may reach back to them. */
  save(now: number): SavedSchedule {
    const since = Math.min(now - TALLIED_DAYS * DAY_MS, earliestStreakStart(this.tallies.keys(), now));
    const latest = ([, reviews]: SavedWord) => timeOf(reviews.at(-1) as Review);
    return {
      learnt: this.learnt,
      histories: Array.from(this.decks, ([deck, { words, suspended, unsuspended }]) => [
        deck,
        Array.from(words, savedWord).sort((a, b) => latest(a) - latest(b)),
        [...suspended],
        [...unsuspended],
      ]),
      tallies: [...this.tallies].filter(([at]) => at >= since),
    };
  }

  #deck(id: string): DeckMemory {
    let deck = this.decks.get(id);
    if (!deck) {
      deck = new DeckMemory();
      this.decks.set(id, deck);
    }
    return deck;
  }

  #add(deck: DeckMemory, word: string, reviews: Review[]): void {
    this.#remember(deck, word, withReviews(deck.words.get(word), reviews));
  }

  #amend(deck: DeckMemory, { kind, word, at }: Amendment): void {
    const { reviews = [], right = 0, wrong = 0 }: Partial<Memory> = deck.words.get(word) ?? {};
    const isThen = (review: Review) => timeOf(review) === Math.floor(at);
    // An appeal may be accepted after the learner has claimed the answer.
    const fits = (review: Review) =>
      kind === 'undone' || !isRight(review) || (kind === 'accepted' && sourceOf(review) === 'graded');
    const place = reviews.findLastIndex((review) => isThen(review) && isAnswer(review) && fits(review));
    const old = reviews[place];
    if (old === undefined) return;
    const ownSource = kind === 'claimed' ? 'graded' : 'typed';
    const source = sourceOf(old) === 'played' ? 'played' : ownSource;
    const put = kind === 'undone' ? [] : [reviewOf(at, GOOD, source, isRevision(old))];
    const amended = reviews.toSpliced(place, 1, ...put).filter((each) => isAnswer(each) || !isThen(each));
    const gained = put.length - Number(isRight(old));
    const memory = memoryOf(amended, right + gained, wrong - Number(!isRight(old)));
    this.#remember(deck, word, amended.length > 0 ? memory : undefined);
    this.#tally(at, put.length - 1, gained);
  }

  #tally(at: number, moreAnswered: number, moreRight: number): void {
    const slot = at - (at % TALLY_MS);
    const [answered, right] = this.tallies.get(slot) ?? [0, 0];
    if (answered + moreAnswered > 0) this.tallies.set(slot, [answered + moreAnswered, right + moreRight]);
    else this.tallies.delete(slot);
  }

  #remember(deck: DeckMemory, word: string, memory: Memory | undefined): void {
    const before = deck.remember(word, memory);
    this.size += Number(memory !== undefined) - Number(before !== undefined);
    this.reviews += (memory?.reviews.length ?? 0) - (before?.reviews.length ?? 0);
  }
}

function savedWord([word, { reviews, right, wrong }]: [string, Memory]): SavedWord {
  return [word, reviews, right, wrong];
}

function rate({ verdict, spelling }: Attempt): Rating {
  if (verdict !== 'right') return AGAIN;
  return spelling ? HARD : GOOD;
}
