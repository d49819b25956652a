/** Hears which share of a job is done, from 0 to 1. The job goes on once a returned promise is settled. */
export type OnProgress = (share: number) => unknown;

/** Reports a part of a job as the stretch from `start` to `end` of the whole. */
export function partOf(onProgress: OnProgress, start: number, end: number): OnProgress {
  return (share) => onProgress(start + (end - start) * Math.min(1, share));
}
