import type { MatchLog } from '../domain/results/replay.js';
import type { Series } from '../protocol/games.js';
import type { Plan } from './plan.js';

/** With its inputs, this is enough to bring a match back to where it stood. */
export interface Opening {
  plan: Plan;
  series: Series | undefined;
  seed: number;
}

/** In a cluster, keeps the running matches, so that another node can go on with them. */
export interface Journal {
  open(opening: Opening): void;
  add(match: string, input: MatchLog['inputs'][number]): void;
  close(match: string): void;
}
