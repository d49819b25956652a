import type { Cancel, Clock } from '../base/clock.js';
import type { Pause } from '../protocol/games.js';
import type { MatchClock } from './match-clock.js';

export const LONGEST_PAUSE_MS = 300_000;
/** So that whoever ends a pause has no head start. */
export const RESUMING_MS = 3000;

/** A match pauses when all its players have asked, and goes on when any of them says so. */
export class Pauses {
  /** The seats that have asked for a pause. */
  readonly asking = new Set<number>();
  state: Pause['state'] = 'running';
  readonly #real: Clock;
  readonly #clock: MatchClock;
  readonly #changed: () => void;
  #endsAt = 0;
  #cancel: Cancel | undefined;

  constructor(real: Clock, clock: MatchClock, changed: () => void) {
    this.#real = real;
    this.#clock = clock;
    this.#changed = changed;
  }

  get endsInMs(): number {
    return Math.max(0, Math.round(this.#endsAt - this.#real.now()));
  }

  ask(seat: number, needed: readonly number[]): void {
    if (this.state !== 'running') return;
    this.asking.add(seat);
    if (needed.every((each) => this.asking.has(each))) {
      this.asking.clear();
      this.#clock.stop();
      this.#become('paused', LONGEST_PAUSE_MS, () => this.#resume());
    } else this.#changed();
  }

  /** Takes a request for a pause back, or ends the pause. */
  withdraw(seat: number): void {
    if (this.state === 'paused') this.#resume();
    else if (this.asking.delete(seat)) this.#changed();
  }

  end(): void {
    this.#cancel?.();
  }

  #resume(): void {
    this.#become('resuming', RESUMING_MS, () => {
      this.state = 'running';
      this.#clock.start();
      this.#changed();
    });
  }

  #become(state: Pause['state'], forMs: number, then: () => void): void {
    this.#cancel?.();
    this.#cancel = this.#real.after(forMs, then);
    this.#endsAt = this.#real.now() + forMs;
    this.state = state;
    this.#changed();
  }
}
