import type { OpenAssignment } from '../../protocol/assignments.js';
import { QuizzleError } from '../../protocol/errors.js';
import { MAX_ANSWER_LENGTH } from '../../protocol/messages.js';
import type { SendRequest } from '../client.js';
import { Observable } from './observable.js';

/** A pupil's test. The server keeps all of its state, so a new model goes on where the last one stood. */
export class TestModel extends Observable {
  state!: OpenAssignment;
  readonly #request: SendRequest;
  /** The deadline on this machine's steady clock. */
  #endsAt: number | undefined;
  #isAnswering = false;

  constructor(request: SendRequest, state: OpenAssignment) {
    super();
    this.#request = request;
    this.#take(state);
  }

  /** The time that is left, while a test with a time limit runs. */
  get remainingMs(): number | undefined {
    return this.#endsAt === undefined ? undefined : Math.max(0, this.#endsAt - performance.now());
  }

  start(): Promise<void> {
    return this.refresh(true);
  }

  /** Only the server ends a test, so this is also what to do when the time seems to be up. */
  async refresh(start = false): Promise<void> {
    this.#take(await this.#request('openAssignment', { assignment: this.state.assignment, start }));
  }

  /** An empty text skips the word. It does nothing while an earlier answer is on its way. */
  async answer(typed: string): Promise<void> {
    const { assignment, question: asked } = this.state;
    if (!asked || this.#isAnswering) return;
    const text = typed.slice(0, MAX_ANSWER_LENGTH);
    this.#isAnswering = true;
    try {
      const { question, remainingMs } = await this.#request('answerTest', {
        assignment,
        word: asked.word,
        text,
      });
      if (question) this.#take({ ...this.state, question, remainingMs, progress: question.index });
      else await this.refresh();
    } catch (error) {
      if (error instanceof QuizzleError && error.reason === 'test-over') await this.refresh();
      throw error;
    } finally {
      this.#isAnswering = false;
    }
  }

  async handIn(): Promise<void> {
    await this.#request('handIn', { assignment: this.state.assignment });
    await this.refresh();
  }

  #take(state: OpenAssignment): void {
    this.state = state;
    this.#endsAt = state.remainingMs === undefined ? undefined : performance.now() + state.remainingMs;
    this.changed();
  }
}
