/** Lets a few jobs run at once. Those who have jobs waiting take turns, so a long queue delays only its owner. */
export class Turns {
  /** By owner, in the order in which they are served. */
  readonly #waiting = new Map<unknown, (() => void)[]>();
  #free: number;

  constructor(mostAtOnce: number) {
    this.#free = mostAtOnce;
  }

  async run<Result>(owner: unknown, job: () => Promise<Result>): Promise<Result> {
    if (this.#free > 0) this.#free--;
    else {
      const queue = this.#waiting.get(owner) ?? [];
      this.#waiting.set(owner, queue);
      await new Promise<void>((start) => queue.push(start));
    }
    // A turn of the loop later, the job's caller has seen the outcome, and may have given up on its other jobs.
    return job().finally(() => setImmediate(() => this.#startNext()));
  }

  #startNext(): void {
    const [first] = this.#waiting;
    if (!first) return void this.#free++;
    const [owner, queue] = first;
    queue.shift()?.();
    this.#waiting.delete(owner);
    if (queue.length > 0) this.#waiting.set(owner, queue);
  }
}
