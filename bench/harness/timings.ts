import { inMs, percent } from '../report/format.js';
import { runNode } from './processes.js';
import { interleave, median, spread, timed } from './statistics.js';

export const NODE_START = '`node -e 0`';
export const TIMING_HEADINGS = ['What', 'Median', 'Spread'];

/** Each job returns the milliseconds that it took. They take turns with a bare start of Node, after a warm-up. */
export async function timeBesideNode(jobs: Record<string, () => Promise<number>>, rounds: number) {
  const all = Object.entries({ ...jobs, [NODE_START]: () => timed(() => runNode(['-e', '0'])) });
  for (const [, job] of all) await job();
  const runs = [...(await interleave(all, rounds, ([, job]) => job()))];
  return {
    rows: runs.map(([[name], times]) => [name, inMs(median(times)), percent(spread(times))]),
    msOf: (wanted: string) => median(runs.find(([[name]]) => name === wanted)?.[1] ?? []),
  };
}
