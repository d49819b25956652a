import { printable } from '../../src/base/text.js';
import { Mirror } from '../../src/games/mirror.js';
import type { Ink } from '../../src/games/terminal.js';
import { styled } from '../style.js';
import {
  countdownView,
  DUEL_HELP,
  matchStartView,
  pauseView,
  questionView,
  revealView,
  type Standing,
  standingView,
  verdictView,
} from '../views/match.js';
import type { Display, DisplayOptions, Shown, Started } from './display.js';
import { type Seat, show } from './seat.js';

/** A match without a board: words that scroll by, over a clock and everyone's progress. */
export class DuelDisplay implements Display {
  readonly mirror: Mirror;
  readonly #seat: Seat;
  readonly #started: Started;
  readonly #standings: Map<string, Standing>;
  readonly #isReplay: boolean;
  /** A watcher who reconnects is sent them all again. */
  #revealed = 0;

  constructor(seat: Seat, started: Started, { role, now }: DisplayOptions) {
    const { players, words, seconds, later, elapsedMs, remainingMs } = started;
    this.mirror = new Mirror({}, started, now);
    this.#seat = seat;
    this.#started = started;
    this.#isReplay = role === 'replay';
    this.#standings = new Map(
      players.slice(0, later && 1).map((name) => [name, { name, answered: 0, points: 0, status: 'playing' }]),
    );
    const clock = () => countdownView(elapsedMs + remainingMs - this.mirror.elapsedMs, seconds * 1000);
    seat.screen.discardTyping();
    seat.screen.status(() => [
      '',
      [clock(), pauseView(this.mirror, players[started.seat ?? -1], '/pause', '/resume')]
        .filter(Boolean)
        .join('  '),
      ...Array.from(this.#standings.values(), (each) => standingView(each, words)),
    ]);
    show(seat, started, `${matchStartView(started)}\n${DUEL_HELP[role]}\n`);
  }

  show(event: Shown): void {
    const { screen, json } = this.#seat;
    const { words, players } = this.#started;
    if (event.event !== 'verdict') this.mirror.take(event);
    let text: string | undefined;
    if (event.event === 'verdict') {
      const { question } = this.mirror;
      const name = players[this.#started.seat ?? 0] as string;
      const answered = (question?.index ?? 0) + 1;
      const status = answered < words ? 'playing' : 'finished';
      this.#standings.set(name, { name, answered, points: event.points, status });
      const typed =
        this.#isReplay && question ? `${questionView(question, words)}${printable(event.text ?? '')}\n` : '';
      text = typed + verdictView(event);
    } else if (event.event === 'progress') {
      this.#standings.set(event.name, event);
      if (!screen.isLive && !json) screen.note(standingView(event, words));
    } else if (event.event === 'reveal') {
      if (event.index < this.#revealed) return;
      this.#revealed++;
      text = revealView(event, players, words);
    }
    show(this.#seat, event, text);
  }

  tell(text: string, ink: Ink): void {
    if (!this.#seat.json) this.#seat.screen.note(styled([...ink])(printable(text)));
  }

  async close(): Promise<void> {
    this.#seat.screen.status(undefined);
  }
}
