import type { Finding } from '../harness/scenario.js';
import { figure } from './format.js';

/** How many times better than its target; under 1 is a miss. */
export const marginOf = ({ value, target: { bound, limit } }: Finding) =>
  bound === 'at least' ? value / limit : limit / value;

export const isMet = ({ value, target: { bound, limit } }: Finding) =>
  bound === 'at least' ? value >= limit : value <= limit;

export const reached = ({ value, target, against }: Finding) =>
  `${figure(value)}${target.unit} ${against}`.trim();

export const wanted = ({ target: { bound, limit, unit } }: Finding) => `${bound} ${figure(limit)}${unit}`;
