import { createHistogram } from 'node:perf_hooks';

/** NaN if there are none. */
export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (index: number) => sorted[index] ?? Number.NaN;
  return (at((sorted.length - 1) >> 1) + at(sorted.length >> 1)) / 2;
}

/** From the lowest to the highest, as a share of the median. One value has none. */
export const spread = (values: number[]) =>
  values.length < 2 ? Number.NaN : (Math.max(...values) - Math.min(...values)) / median(values);

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** In milliseconds. A histogram, so that recording leaves the load generator no garbage. */
export class Latencies {
  readonly #nanoseconds = createHistogram();

  get count(): number {
    return this.#nanoseconds.count;
  }

  recordSince(startedAt: number): void {
    this.record(performance.now() - startedAt);
  }

  record(ms: number): void {
    this.#nanoseconds.record(Math.ceil(ms * 1e6) || 1);
  }

  percentile(percent: number): number {
    return this.count > 0 ? this.#nanoseconds.percentile(percent) / 1e6 : Number.NaN;
  }
}

/** Takes turns, so that a slow spell of the machine falls on all alike. Returns each one's runs. */
export async function interleave<Item, Run>(
  items: Item[],
  rounds: number,
  run: (item: Item) => Promise<Run>,
): Promise<Map<Item, Run[]>> {
  const runs = new Map(items.map((item) => [item, [] as Run[]]));
  for (let round = 0; round < rounds; round++) {
    for (const [item, own] of runs) own.push(await run(item));
  }
  return runs;
}
