import type { Pause } from '../protocol/games.js';
import type { ServerEvent } from '../protocol/messages.js';
import type { GameMode } from './mode.js';
import type { PlayerView } from './player-view.js';

type Terms = Pick<ServerEvent<'matchStarted'>, 'seat' | 'elapsedMs'>;

/** A client's copy of a match, kept up to date from its events. Players, watchers, replays and bots all use one. */
export class Mirror {
  question: ServerEvent<'question'> | undefined;
  pause: Pause | undefined;
  readonly #mode: Pick<GameMode, 'board'>;
  readonly #seat: number | undefined;
  readonly #now: () => number;
  #board: unknown;
  #pauseEndsAt = 0;
  #reading: { elapsedMs: number; at: number };

  constructor(mode: Pick<GameMode, 'board'>, { seat, elapsedMs }: Terms, now = () => performance.now()) {
    this.#mode = mode;
    this.#seat = seat;
    this.#now = now;
    this.#reading = { elapsedMs, at: now() };
  }

  get isPaused(): boolean {
    return this.pause !== undefined && this.pause.state !== 'running';
  }

  /** On the match's own clock. */
  get elapsedMs(): number {
    return this.#reading.elapsedMs + (this.isPaused ? 0 : this.#now() - this.#reading.at);
  }

  /** Until a pause, or its count-in, ends by itself. */
  get pauseLeftMs(): number {
    return Math.max(0, this.#pauseEndsAt - this.#now());
  }

  /** What the viewer knows, once the first `board` has come. */
  get sight(): PlayerView<unknown> | undefined {
    const { question, elapsedMs } = this;
    return this.#board === undefined
      ? undefined
      : { board: this.#board, seat: this.#seat, question, elapsedMs };
  }

  take(event: ServerEvent): void {
    if (event.event === 'board') this.#board = event.board;
    else if (event.event === 'change' && this.#board)
      this.#board = this.#mode.board?.apply(this.#board, event.change);
    else if (event.event === 'question') this.question = event;
    else if (event.event === 'paused') {
      this.pause = event;
      this.setClock(event.elapsedMs, event.endsInMs, this.#now());
    }
  }

  /** Takes what the server's clocks showed at the local time `at`. */
  setClock(elapsedMs: number, pauseEndsInMs: number, at: number): void {
    this.#reading = { elapsedMs, at };
    this.#pauseEndsAt = at + pauseEndsInMs;
  }
}
