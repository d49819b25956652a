export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

export type Cancel = () => void;

/** Passed to everything that keeps time, so that a test can move it by hand. */
export interface Clock {
  /** Milliseconds since the epoch. Never goes back. */
  now(): number;
  after(ms: number, run: () => void): Cancel;
}

/** Read when first needed, as `performance` takes a one-shot command 3 ms to load. */
let origin: number | undefined;

export const systemClock: Clock = {
  now() {
    origin ??= performance.timeOrigin;
    return origin + performance.now();
  },
  after(ms, run) {
    const timer = setTimeout(run, Math.ceil(ms));
    return () => clearTimeout(timer);
  },
};
