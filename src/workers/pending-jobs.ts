export interface PendingJob {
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
    return id;
  }

  take(id: number): PendingJob | undefined {
    const job = this.#byId[id];
    this.#byId[id] = undefined;
    if (job) this.#freeIds.push(id);
    return job;
  }

  rejectAll(error: () => Error, spared: ReadonlySet<number> = new Set()): void {
    for (const id of this.#byId.keys()) if (!spared.has(id)) this.take(id)?.reject(error());
  }
}
