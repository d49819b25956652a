import type { Sender } from '../net/sender.js';

export interface PendingJob {
  type: number;
  args: unknown[];
  sender: Sender | undefined;
  isSlow: boolean;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/**
 * Jobs that await their replies, in an array whose indexes are reused as ids. A `Map` with this many insertions and
 * deletions keeps finished jobs alive in its discarded tables, and collecting those slows every request.
 */
export class PendingJobs {
  readonly #byId: (PendingJob | undefined)[] = [];
  readonly #freeIds: number[] = [];

  get size(): number {
    return this.#byId.length - this.#freeIds.length;
  }

  add(job: PendingJob): number {
    const id = this.#freeIds.pop() ?? this.#byId.length;
    this.#byId[id] = job;
    if (!job.isSlow) job.sender?.lightJobSent();
    return id;
  }

  get(id: number): PendingJob | undefined {
    return this.#byId[id];
  }

  take(id: number, replyBytes = 0): PendingJob | undefined {
    const job = this.#byId[id];
    this.#byId[id] = undefined;
    if (job) this.#freeIds.push(id);
    if (job?.isSlow === false) job.sender?.lightJobEnded(replyBytes);
    return job;
  }

  rejectAll(error: () => Error, spared: ReadonlySet<number> = new Set()): void {
    for (const id of this.#byId.keys()) if (!spared.has(id)) this.take(id)?.reject(error());
  }
}
