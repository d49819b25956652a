export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

export type Cancel = () => void;

/** Passed to everything that keeps time, so that a test can move it by hand. */
export interface Clock {
  /** Milliseconds since the epoch. Never goes back. */
  now(): number;
  after(ms: number, run: () => void): Cancel;
}

const origin = performance.timeOrigin;

export const systemClock: Clock = {
  now: () => origin + performance.now(),
  after(ms, run) {
    const timer = setTimeout(run, Math.ceil(ms));
    return () => clearTimeout(timer);
  },
};
