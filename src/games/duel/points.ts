import type { Judgement, Verdict } from '../../protocol/messages.js';

const POINTS: Record<Verdict, number> = { right: 2, wrong: -1, skipped: 0 };

export function pointsFor(attempts: readonly Judgement[]): number {
  return attempts.reduce((points, { verdict }) => points + POINTS[verdict], 0);
}
