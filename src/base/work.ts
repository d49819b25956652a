/** How long one sender may keep a thread before the others get their turn. */
export const SLICE_MS = 1;
/** Each try follows the building of one cache, so only caches that keep changing can use these up. */
const MAX_TRIES = 500;

/** A function that is run as one transaction of the store, and may be run again. */
export type Step = () => unknown;

/** Work that may take long. It can be paused at each bare `yield`, and reaches the store only through `step`. */
export type Work<Result = void> = Generator<Step | undefined, Result, unknown>;

/** What a call comes to, once any work that it returns is done. */
export type Outcome<Returned> = Returned extends Generator<unknown, infer Result> ? Result : Returned;

/** Thrown by an operation that needs a large cache. The operation is undone, and runs again after `work` has built it. */
export class NotReady extends Error {
  constructor(readonly work: Work) {
    super('A cache has yet to be built.');
  }
}

export function isWork(value: unknown): value is Work<unknown> {
  return typeof (value as Work | null | undefined)?.next === 'function';
}

/** Runs one transaction, with any work that it needs first or returns. */
export function* step<Returned>(run: () => Returned): Work<Outcome<Returned>> {
  for (let tries = 1; ; tries++) {
    try {
      const returned = yield run;
      return (isWork(returned) ? yield* returned : returned) as Outcome<Returned>;
    } catch (error) {
      if (!(error instanceof NotReady)) throw error;
      if (tries === MAX_TRIES) throw new Error('A cache is out of date each time that it has been built.');
      yield* error.work;
    }
  }
}

/** Reads the records of many keys, `count` keys to a step. */
export function* inSteps<Key, Item>(
  keys: readonly Key[],
  count: number,
  read: (keys: Key[]) => Item[],
): Work<Item[]> {
  const items: Item[] = [];
  for (let at = 0; at < keys.length; at += count)
    items.push(...(yield* step(() => read(keys.slice(at, at + count)))));
  return items;
}

/** Does the work without a pause. */
export function atOnce<Result>(work: Work<Result>, atomically = (run: Step) => run()): Result {
  let next = work.next();
  while (!next.done) {
    let result: unknown;
    try {
      result = next.value && atomically(next.value);
    } catch (error) {
      next = work.throw(error);
      continue;
    }
    next = work.next(result);
  }
  return next.value;
}

/** What gives work its time. */
export interface Scheduler {
  /** Resolves when the next slice may start. */
  nextSlice(): Promise<unknown>;
  /** Hears of the time that the work takes, without its waits. */
  charge(ms: number): void;
}

/** Does the work in slices of `SLICE_MS`. */
export async function inSlices<Result>(
  work: Work<Result>,
  scheduler: Scheduler,
  atomically = (run: Step) => run(),
): Promise<Result> {
  let endsAt = 0;
  const timed = <Value>(run: () => Value): Value => {
    const startedAt = performance.now();
    try {
      return run();
    } finally {
      scheduler.charge(performance.now() - startedAt);
    }
  };
  const pauseIfDue = async () => {
    if (performance.now() < endsAt) return;
    await scheduler.nextSlice();
    endsAt = performance.now() + SLICE_MS;
  };
  let resume = () => work.next();
  for (;;) {
    await pauseIfDue();
    const { done, value } = timed(() => {
      let next = resume();
      while (!next.done && !next.value && performance.now() < endsAt) next = work.next();
      return next;
    });
    if (done) return value;
    try {
      const result = value && (await atomically(() => timed(value)));
      resume = () => work.next(result);
    } catch (error) {
      resume = () => work.throw(error);
    }
  }
}
