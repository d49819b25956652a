export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

export type Cancel = () => void;

/** Passed to everything that keeps time, so that a test can move it by hand. */
export interface Clock {
  /** Milliseconds since any start. It never goes back or jumps, so it times durations and tells no date. */
  now(): number;
  after(ms: number, run: () => void): Cancel;
}

export const systemClock: Clock = {
  now: () => performance.now(),
  after(ms, run) {
    const timer = setTimeout(run, Math.ceil(ms));
    return () => clearTimeout(timer);
  },
};
