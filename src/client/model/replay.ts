import type { ReplayEvent, ServerEvent } from '../../protocol/messages.js';
import type { SendRequest } from '../client.js';
import { MatchModel } from './match.js';

/** Time after the last event, in which its animation finishes. */
const TAIL_MS = 1500;

/** Plays a finished match's events into a `MatchModel`, on a clock that the front end moves with `seek`. */
export class Replay {
  readonly fromMs: number;
  readonly toMs: number;
  readonly end: ServerEvent<'matchEnded'>;
  /** Seeking backwards replaces it. */
  match: MatchModel;
  atMs = 0;
  readonly #request: SendRequest;
  readonly #events: ReplayEvent[];
  #played = 0;

  constructor(request: SendRequest, events: ReplayEvent[]) {
    const last = events.at(-1) as ReplayEvent & ServerEvent<'matchEnded'>;
    this.#request = request;
    this.#events = events;
    this.end = last;
    this.fromMs = (events[0] as ReplayEvent).atMs;
    this.toMs = last.atMs + TAIL_MS;
    this.match = this.#rewind();
  }

  get hasEnded(): boolean {
    return this.#played === this.#events.length;
  }

  seek(toMs: number): void {
    if (toMs < this.atMs) this.match = this.#rewind();
    for (
      let next = this.#events[this.#played];
      next && next.atMs <= toMs;
      next = this.#events[this.#played]
    ) {
      this.#played++;
      this.atMs = next.atMs;
      this.match.take(next);
    }
    this.atMs = Math.min(toMs, this.toMs);
  }

  /** Moves on by `ms`, or to the next event if nothing has happened for `longestWaitMs`. */
  advance(ms: number, longestWaitMs: number): void {
    const [last, next] = this.#events.slice(this.#played - 1, this.#played + 1);
    const toMs = this.atMs + ms;
    this.seek(last && next && toMs - last.atMs >= longestWaitMs ? Math.max(toMs, next.atMs) : toMs);
  }

  #rewind(): MatchModel {
    this.#played = 1;
    this.atMs = this.fromMs;
    return new MatchModel(this.#request, this.#events[0] as ServerEvent<'matchStarted'>, () => this.atMs);
  }
}
