import {
  type CardBack,
  type Judgement,
  MAX_ANSWER_LENGTH,
  type MissedCard,
} from '../../protocol/messages.js';
import type { Exercise, Rating } from '../../protocol/study.js';
import { hasCode } from '../refusals.js';
import { Observable } from './observable.js';
import { isAsking, type SittingOptions, type Step, stepsFor, withReturn } from './practice-steps.js';

export type Ruling = Judgement & CardBack;

/** Where a sitting's answers go. The front ends offer only what it has. */
export interface Judge {
  answer(exercise: Exercise, text: string): Promise<Ruling>;
  grade?(exercise: Exercise, rating: Rating): Promise<unknown>;
  undo?(exercise: Exercise): Promise<unknown>;
  /** Counts a wrong answer as right. Resolves to whether it was also filed as an appeal. */
  claim?(exercise: Exercise, typed: string): Promise<boolean>;
  suspend?(exercise: Exercise, stop: boolean): Promise<unknown>;
}

/** What was last done. `place` is the word's in `exercises`. */
export type Outcome = { place: number; word: string } & (
  | (Ruling & { kind: 'typed'; typed?: string })
  | (Ruling & { kind: 'chosen' })
  | { kind: 'graded'; rating: Rating }
  | { kind: 'claimed'; isAppealed: boolean }
  | { kind: 'suspended' }
);

interface Position {
  steps: Step[];
  index: number;
  isFlipped: boolean;
  /** `answered` and `missed` count first tries only. */
  answered: number;
  missed: { place: number; card: MissedCard }[];
  last?: Outcome;
}

/** Plain data, so that a page can keep it over a reload. */
export interface PracticeState extends Position {
  exercises: Exercise[];
  options: SittingOptions;
  /** As it was before `last`, for an undo. */
  before?: Position;
}

/** One sitting of practice or homework. While an action is on its way to the judge, any other does nothing. */
export class PracticeModel extends Observable {
  state: PracticeState;
  readonly judge: Judge;
  #isBusy = false;

  constructor(judge: Judge, state: PracticeState) {
    super();
    this.judge = judge;
    this.state = state;
  }

  static start(judge: Judge, exercises: Exercise[], options: SittingOptions = {}): PracticeModel {
    const steps = stepsFor(exercises, options);
    return new PracticeModel(judge, {
      exercises,
      options,
      steps,
      index: 0,
      isFlipped: false,
      answered: 0,
      missed: [],
    });
  }

  /** The current step, until the sitting is over. */
  get step(): Step | undefined {
    return this.state.steps[this.state.index];
  }

  get exercise(): Exercise | undefined {
    return this.step && this.state.exercises[this.step.place];
  }

  /** The current question's index among all, leaving out the steps that teach. */
  get count(): { index: number; words: number } {
    const { steps, index } = this.state;
    return { index: steps.slice(0, index).filter(isAsking).length, words: steps.filter(isAsking).length };
  }

  get summary(): { answered: number; right: number; missed: MissedCard[] } {
    const { answered, missed } = this.state;
    return { answered, right: answered - missed.length, missed: missed.map(({ card }) => card) };
  }

  get canUndo(): boolean {
    return this.state.before !== undefined && this.judge.undo !== undefined;
  }

  /** The wrong answer that "I was right" would claim. */
  get claimable(): { place: number; typed: string } | undefined {
    const { last } = this.state;
    if (!this.judge.claim || last?.kind !== 'typed' || last.verdict !== 'wrong' || !last.typed)
      return undefined;
    return { place: last.place, typed: last.typed };
  }

  /** Leaves a step that teaches. */
  next(): void {
    if (this.#isBusy || this.step?.kind !== 'teach') return;
    this.#update({ index: this.state.index + 1, last: undefined, before: undefined });
  }

  /** A choice is only a help in learning, so the judge does not hear of it. */
  choose(choice: number): void {
    const { step, exercise } = this;
    if (this.#isBusy || step?.kind !== 'choose' || !exercise?.card) return;
    const verdict = choice === exercise.choices?.right ? 'right' : 'wrong';
    this.#advance({
      kind: 'chosen',
      place: step.place,
      word: exercise.word,
      verdict,
      answers: exercise.card.answers,
    });
  }

  flip(): void {
    if (this.step?.kind === 'flip') this.#update({ isFlipped: true });
  }

  answer(text: string): Promise<Ruling | undefined> {
    return this.#ask(async (exercise, step) => {
      const sent = text.slice(0, MAX_ANSWER_LENGTH);
      const ruling = await this.judge.answer(exercise, sent);
      const { verdict, spelling, dueInMs, ...back }: Ruling & { dueInMs?: number } = ruling;
      const card = { word: exercise.word, ...back, typed: sent.trim() || undefined };
      const last = { ...card, kind: 'typed', place: step.place, verdict, spelling } as const;
      this.#advance(last, this.#tally(step, verdict === 'right' ? undefined : card));
      return ruling;
    });
  }

  async grade(rating: Rating): Promise<void> {
    if (!this.state.isFlipped) return;
    await this.#ask(async (exercise, step) => {
      const { word, card } = exercise;
      await this.judge.grade?.(exercise, rating);
      const miss = rating === 1 ? { word, answers: [], ...card } : undefined;
      this.#advance({ kind: 'graded', place: step.place, word, rating }, this.#tally(step, miss));
    });
  }

  /** "I was right", for the latest answer or for one of `missed`. */
  async claim({ place, typed }: { place: number; typed: string }): Promise<void> {
    await this.#alone(async () => {
      const { exercises, steps, index, missed, last, before } = this.state;
      const exercise = exercises[place] as Exercise;
      const isLast = this.claimable?.place === place && this.claimable.typed === typed;
      const others = missed.filter((each) => each.place !== place || each.card.typed !== typed);
      if (!this.judge.claim || (!isLast && others.length === missed.length)) return;
      const isAppealed = await this.judge.claim(exercise, typed);
      this.#update({
        steps: steps.filter((step, at) => at < index || step.place !== place),
        missed: others,
        last: { kind: 'claimed', place, word: exercise.word, isAppealed },
        isFlipped: this.state.isFlipped && this.step?.place !== place,
        before: isLast && last ? before : undefined,
      });
    });
  }

  /** Takes the current word out of this sitting and of later ones. */
  async suspend(): Promise<void> {
    await this.#alone(async () => {
      const { step, exercise } = this;
      if (!step || !exercise || !this.judge.suspend) return;
      await this.judge.suspend(exercise, false);
      const { steps, index } = this.state;
      const left = steps.filter(({ place }, at) => at < index || place !== step.place);
      this.#advance({ kind: 'suspended', place: step.place, word: exercise.word }, { steps: left, index });
    });
  }

  async undo(): Promise<void> {
    await this.#alone(async () => {
      const { exercises, last, before } = this.state;
      if (!last || !before || !this.canUndo) return;
      const exercise = exercises[last.place] as Exercise;
      if (last.kind === 'suspended') await this.judge.suspend?.(exercise, true);
      else if (last.kind !== 'chosen') await this.judge.undo?.(exercise);
      this.#update({ ...before, last: undefined, before: undefined });
    });
  }

  stop(): void {
    this.#update({ steps: [], last: undefined, before: undefined });
  }

  #tally(step: Step, miss: MissedCard | undefined): Partial<Position> {
    const { steps, index, options, answered, missed } = this.state;
    const isFirstTry = !step.returns;
    return {
      // The sitting may have been stopped meanwhile.
      steps: miss && index < steps.length ? withReturn(steps, index, options) : steps,
      answered: answered + Number(isFirstTry),
      missed: miss && isFirstTry ? [...missed, { place: step.place, card: miss }] : missed,
    };
  }

  #advance(last: Outcome, change: Partial<Position> = {}): void {
    const { steps, index, answered, missed } = this.state;
    const before = { steps, index, isFlipped: false, answered, missed };
    this.#update({ index: index + 1, isFlipped: false, ...change, last, before });
  }

  #ask<Result>(send: (exercise: Exercise, step: Step) => Promise<Result>): Promise<Result | undefined> {
    return this.#alone(async () => {
      const { step, exercise } = this;
      if (!step || !exercise || !isAsking(step)) return undefined;
      return send(exercise, step).catch((error) => {
        // The word has left its deck, or the answer may have counted already, so it is not asked again.
        if (hasCode(error, 'unknown-word', 'interrupted'))
          this.#update({ index: this.state.index + 1, isFlipped: false, last: undefined, before: undefined });
        throw error;
      });
    });
  }

  async #alone<Result>(act: () => Promise<Result>): Promise<Result | undefined> {
    if (this.#isBusy) return undefined;
    this.#isBusy = true;
    try {
      return await act();
    } finally {
      this.#isBusy = false;
    }
  }

  #update(change: Partial<PracticeState>): void {
    this.state = { ...this.state, ...change };
    this.changed();
  }
}
