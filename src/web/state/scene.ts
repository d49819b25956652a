import { signal } from '@preact/signals';
import { Mirror } from '../../games/mirror.js';
import type { GameMode } from '../../games/mode.js';
import type { Marked, ServerEvent } from '../../protocol/messages.js';

export type Standing = Pick<ServerEvent<'progress'>, 'name' | 'answered' | 'points' | 'status'>;

/** Every mode's rules and views, which only a match with a board needs. */
let modes: typeof import('../../games/modes.js') | undefined;

/** All that is on show of one match, whether it is played, watched or replayed. */
export class Scene {
  readonly terms: ServerEvent<'matchStarted'>;
  readonly mirror: Mirror;
  readonly now: () => number;
  /** Filled in when its code has loaded. */
  readonly mode: Pick<GameMode, 'board'> = {};
  hasBoard = false;
  hasFailedToLoad = false;
  standings: Standing[];
  reveals: ServerEvent<'reveal'>[] = [];
  last: (Marked & { word: string }) | undefined;
  /** The board before the latest tick or turn, and when that came. */
  beat: { before: unknown; at: number } | undefined;
  /** The board's events wait here while the mode's code loads. */
  #backlog: ServerEvent[] = [];
  readonly #revision = signal(0);

  constructor(terms: ServerEvent<'matchStarted'>, now = () => performance.now()) {
    this.terms = terms;
    this.now = now;
    this.mirror = new Mirror(this.mode, terms, now);
    const players = terms.later ? terms.players.slice(0, 1) : terms.players;
    this.standings = players.map((name) => ({ name, answered: 0, points: 0, status: 'playing' }));
  }

  /** A component that calls this is drawn again whenever the scene changes. */
  followed(): this {
    this.#revision.value;
    return this;
  }

  take(event: ServerEvent): void {
    if (event.event === 'board' || event.event === 'change') this.#takeForBoard(event);
    else if (event.event === 'progress')
      this.standings = this.standings.map((each) => (each.name === event.name ? event : each));
    else if (event.event === 'reveal') this.reveals = [...this.reveals, event];
    else this.mirror.take(event);
    this.#revision.value++;
  }

  /** `index` comes with the answer to a question, as against a move. */
  mark(reply: Marked, word: string, index?: number): void {
    const { seat, words } = this.terms;
    this.last = { ...reply, word };
    if (index !== undefined && !this.hasBoard) {
      if (this.mirror.question?.index === index) this.mirror.question = undefined;
      const status = index + 1 < words ? 'playing' : 'finished';
      this.standings = this.standings.map((each, at) =>
        at === seat ? { name: each.name, answered: index + 1, points: reply.points, status } : each,
      );
    }
    this.#revision.value++;
  }

  #takeForBoard(event: ServerEvent): void {
    if (!this.hasBoard) {
      this.hasBoard = true;
      if (modes) this.mode.board = modes.modeNamed(this.terms.mode).board;
      else this.#load();
    }
    const view = this.mode.board?.canvas;
    if (!view) {
      this.#backlog.push(event);
      return;
    }
    const before = this.mirror.sight?.board;
    this.mirror.take(event);
    const board = this.mirror.sight?.board;
    // A snapshot has no past to move from.
    if (event.event === 'board') this.beat = undefined;
    else if (view.step(board) !== view.step(before)) this.beat = { before, at: this.now() };
  }

  async #load(): Promise<void> {
    try {
      modes = await import('../../games/modes.js');
      this.mode.board = modes.modeNamed(this.terms.mode).board;
    } catch {
      this.hasFailedToLoad = true;
    }
    for (const event of this.#backlog.splice(0)) this.#takeForBoard(event);
    this.#revision.value++;
  }
}
