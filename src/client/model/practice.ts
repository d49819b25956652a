import { type Exercise, MAX_ANSWER_LENGTH, type MissedCard, type Reply } from '../../protocol/messages.js';
import type { SendRequest } from '../client.js';
import { hasCode } from '../refusals.js';
import { Observable } from './observable.js';

/** Plain data, so that a page can keep it over a reload. */
export interface PracticeState {
  /** The `planned` exercises, and then each missed one once more if `repeatsMissed`. */
  queue: Exercise[];
  planned: number;
  repeatsMissed: boolean;
  index: number;
  /** `answered` and `missed` count first tries only. */
  answered: number;
  missed: MissedCard[];
  lastVerdict?: Reply<'review'> & { word: string };
}

/** One round of practice. */
export class PracticeModel extends Observable {
  state: PracticeState;
  readonly #request: SendRequest;
  #isAnswering = false;

  constructor(request: SendRequest, state: PracticeState) {
    super();
    this.#request = request;
    this.state = state;
  }

  static start(request: SendRequest, queue: Exercise[], repeatsMissed = true): PracticeModel {
    const planned = queue.length;
    return new PracticeModel(request, { queue, planned, repeatsMissed, index: 0, answered: 0, missed: [] });
  }

  /** There is none once the round is over. */
  get exercise(): Exercise | undefined {
    return this.state.queue[this.state.index];
  }

  get summary(): { answered: number; right: number; missed: MissedCard[] } {
    const { answered, missed } = this.state;
    return { answered, right: answered - missed.length, missed };
  }

  /** Resolves to nothing while an earlier answer is on its way. */
  async answer(typed: string): Promise<Reply<'review'> | undefined> {
    const { exercise } = this;
    if (!exercise || this.#isAnswering) return undefined;
    const { deck, word } = exercise;
    const text = typed.slice(0, MAX_ANSWER_LENGTH);
    this.#isAnswering = true;
    try {
      const verdict = await this.#request('review', { deck, word, text });
      const { queue, index, planned, repeatsMissed, answered, missed } = this.state;
      const isMissed = index < planned && verdict.verdict !== 'right';
      this.#update({
        queue: isMissed && repeatsMissed && index < queue.length ? [...queue, exercise] : queue,
        index: index + 1,
        answered: answered + Number(index < planned),
        missed: isMissed
          ? [...missed, { word, answers: verdict.answers, typed: text.trim() || undefined }]
          : missed,
        lastVerdict: { ...verdict, word },
      });
      return verdict;
    } catch (error) {
      // The word has left its deck, or the answer may have counted already, so it is not asked again.
      if (hasCode(error, 'unknown-word', 'interrupted')) this.#update({ index: this.state.index + 1 });
      throw error;
    } finally {
      this.#isAnswering = false;
    }
  }

  stop(): void {
    this.#update({ queue: [] });
  }

  #update(change: Partial<PracticeState>): void {
    this.state = { ...this.state, ...change };
    this.changed();
  }
}
