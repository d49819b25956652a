import { type Scheduler, SLICE_MS } from '../base/work.js';

/** Light jobs cross to the store in the order of their arrival, so this bounds how many of one sender's can be ahead of another's. */
const MAX_LIGHT_JOBS = 32;
/** A reply of this size, such as a ranking of some hundred friends, shows that a sender's light jobs are not so light. */
const LARGE_REPLY = { bytes: 8000, maxJobs: 1 };
/** What a handler does after an `await` is outside the sender's slice, so few that do much may be under way at once. */
const MAX_COSTLY_REQUESTS = 2;

/**
 * A user, or an address before a login and for guests. However many connections it has, it gets one slice of each turn
 * of the event loop, for which they queue.
 */
export class Sender implements Scheduler {
  /** The sender whose request is being handled, until the handler's first `await`. Its jobs count as that sender's. */
  static current: Sender | undefined;
  static #count = 0;
  /** Those who have used this turn, or wait for the next. */
  static #active: Sender[] = [];

  static #nextTurn(): void {
    const senders = Sender.#active;
    Sender.#active = [];
    for (const sender of senders) sender.#resume();
  }

  readonly id = ++Sender.#count;
  /** Whether the request that is being handled has a `cost`. */
  isCostly = false;
  #spentMs = 0;
  #lightJobs = 0;
  #maxLightJobs = MAX_LIGHT_JOBS;
  #costlyRequests = 0;
  #wasUsed = true;
  #isActive = false;
  #isResuming = false;
  readonly #queue: (() => void)[] = [];
  readonly #costlyQueue: (() => void)[] = [];

  constructor(readonly charge: (ms: number) => void) {}

  /** Whether a request may be read now. */
  get mayGoOn(): boolean {
    return this.#hasRoom && (this.#isResuming || this.#queue.length === 0);
  }

  /** Returns whether it has done nothing since this was last asked, and can be forgotten. */
  checkIdle(): boolean {
    const isIdle = !this.#wasUsed && this.#lightJobs + this.#costlyRequests + this.#queue.length === 0;
    this.#wasUsed = false;
    return isIdle;
  }

  spend(ms: number): void {
    this.#spentMs += ms;
    this.#activate();
  }

  /** `resume` is called in a later turn, after those who already wait. */
  wait(resume: () => void): void {
    this.#queue.push(resume);
    this.#activate();
  }

  nextSlice(): Promise<void> {
    return new Promise((resolve) =>
      this.wait(() => {
        this.spend(SLICE_MS);
        resolve();
      }),
    );
  }

  /** Handles a request that has a `cost`, once the sender's earlier ones leave room. */
  async admitCostly(handle: () => void | Promise<void>): Promise<void> {
    if (this.#costlyRequests++ >= MAX_COSTLY_REQUESTS) await this.#nextCostlyPlace();
    try {
      await handle();
    } finally {
      this.#leaveCostlyPlace();
    }
  }

  /** Lets the sender's other costly requests run while an admitted one waits for an outside service. */
  async waitOutside<Result>(wait: Promise<Result>): Promise<Result> {
    this.#leaveCostlyPlace();
    try {
      return await wait;
    } finally {
      if (this.#costlyRequests++ >= MAX_COSTLY_REQUESTS) await this.#nextCostlyPlace();
    }
  }

  /** Runs part of a request that has a `cost`. Its time is charged, and its jobs take turns in the store worker. */
  runCostly<Result>(run: () => Result): Result {
    const [earlier, startedAt] = [Sender.current, performance.now()];
    Sender.current = this;
    this.isCostly = true;
    try {
      return run();
    } finally {
      Sender.current = earlier;
      this.isCostly = false;
      this.charge(performance.now() - startedAt);
    }
  }

  lightJobSent(): void {
    this.#lightJobs++;
  }

  lightJobEnded(replyBytes: number): void {
    if (replyBytes > LARGE_REPLY.bytes) this.#maxLightJobs = LARGE_REPLY.maxJobs;
    this.#lightJobs--;
    if (this.#queue.length > 0) this.#activate();
  }

  get #hasRoom(): boolean {
    return this.#spentMs < SLICE_MS && this.#lightJobs < this.#maxLightJobs;
  }

  async #nextCostlyPlace(): Promise<void> {
    await new Promise<void>((resolve) => this.#costlyQueue.push(resolve));
    await this.nextSlice();
  }

  #leaveCostlyPlace(): void {
    this.#costlyRequests--;
    this.#costlyQueue.shift()?.();
  }

  #activate(): void {
    if (this.#isActive) return;
    this.#isActive = true;
    this.#wasUsed = true;
    if (Sender.#active.push(this) === 1) setImmediate(Sender.#nextTurn);
  }

  #resume(): void {
    this.#isActive = false;
    this.#spentMs = 0;
    this.#isResuming = true;
    while (this.#queue.length > 0 && this.#hasRoom) this.#queue.shift()?.();
    this.#isResuming = false;
  }
}
