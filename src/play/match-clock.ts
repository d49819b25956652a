import type { Cancel, Clock } from '../base/clock.js';

/**
 * A real-time game that falls behind loses the time, instead of racing through the ticks. It does so in steps of
 * this size, or every game that one stall held up would tick at the same instant from then on.
 */
const LOST_STEP_MS = 100;

interface Timer {
  at: number;
  run(): void;
  cancel?: Cancel;
}

/** A match's own time: whole milliseconds from 0, which stand still during a pause. */
export class MatchClock implements Clock {
  readonly #real: Clock;
  readonly #onLate: ((ms: number) => void) | undefined;
  readonly #timers = new Set<Timer>();
  #origin: number;
  #stoppedAt: number | undefined;
  #lostMs = 0;

  /** With `onLate` it is a real-time game's, and tells how long after its time each timer's work was done. */
  constructor(real: Clock, onLate?: (ms: number) => void) {
    this.#real = real;
    this.#onLate = onLate;
    this.#origin = real.now();
  }

  get isStopped(): boolean {
    return this.#stoppedAt !== undefined;
  }

  now(): number {
    if (this.#stoppedAt !== undefined) return this.#stoppedAt;
    if (this.#onLate) for (const { at } of this.#timers) this.#waitFor(at);
    return Math.floor(this.#exact());
  }

  after(ms: number, run: () => void): Cancel {
    const timer: Timer = { at: (this.#stoppedAt ?? Math.floor(this.#exact())) + ms, run };
    this.#timers.add(timer);
    if (!this.isStopped) this.#arm(timer);
    return () => {
      timer.cancel?.();
      // If an action came in first and woke the game, the tick was still done, and its lateness counts.
      const wasWaiting = this.#timers.delete(timer) && !this.isStopped;
      if (wasWaiting && this.#onLate && this.#exact() >= timer.at) this.#noteDone(timer);
    };
  }

  stop(at = this.now()): void {
    this.#stoppedAt = at;
    for (const timer of this.#timers) timer.cancel?.();
  }

  start(): void {
    if (this.#stoppedAt === undefined) return;
    this.#origin = this.#real.now() - this.#stoppedAt;
    this.#stoppedAt = undefined;
    for (const timer of this.#timers) this.#arm(timer);
  }

  #exact(): number {
    return this.#real.now() - this.#origin;
  }

  #waitFor(at: number): void {
    const lostMs = Math.floor((this.#exact() - at) / LOST_STEP_MS) * LOST_STEP_MS;
    if (lostMs <= 0) return;
    this.#origin += lostMs;
    this.#lostMs += lostMs;
  }

  #noteDone({ at }: Timer): void {
    this.#onLate?.(this.#exact() - at + this.#lostMs);
    this.#lostMs = 0;
  }

  #arm(timer: Timer): void {
    timer.cancel = this.#real.after(timer.at - this.#exact(), () => {
      if (this.#onLate) this.#waitFor(timer.at);
      this.#timers.delete(timer);
      timer.run();
      this.#noteDone(timer);
    });
  }
}
