import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { printable } from '../../src/base/text.js';
import type { BoardMode } from '../../src/games/board-mode.js';
import { Mirror } from '../../src/games/mirror.js';
import type { GameMode } from '../../src/games/mode.js';
import type { Ink, Mark } from '../../src/games/terminal.js';
import { modeTitle } from '../../src/games/titles.js';
import { inEnglish } from '../../src/i18n/messages.js';
import type { ServerEvent } from '../../src/index.js';
import { type Chances, Controls } from '../board/controls.js';
import { type Picture, type Surround, screenOf, stillOf } from '../board/layout.js';
import { boardStartView, briefVerdictView, outcomeView, pauseView, seriesView } from '../views/match.js';
import type { Display, DisplayOptions, Shown, Started } from './display.js';
import { type Seat, show } from './seat.js';

const PING_MS = 2000;
const MESSAGE_MS = 8000;
/** Long enough to see how it ended, and to let go of the keys. */
const LINGER_MS = 1200;
const KEYS = {
  player: 'Ctrl-P pause · Ctrl-S share · Ctrl-R resign',
  watcher: 'You are watching · Q stops',
  replay: 'Replay · Q stops',
};

/** Any mode's board. In a terminal it fills the window, and its keys become lines of input. */
export class BoardDisplay implements Display {
  readonly mirror: Mirror;
  isConnected = true;
  readonly #seat: Seat;
  readonly #started: Started;
  readonly #mode: BoardMode<unknown, unknown>;
  readonly #role: DisplayOptions['role'];
  readonly #controls = new Controls();
  readonly #stopListening: (() => void)[];
  #pinging: NodeJS.Timeout | undefined;
  #roundTripMs: number | undefined;
  #message: (Mark & { until: number }) | undefined;
  #printed = false;
  #isOver = false;

  constructor(seat: Seat, started: Started, mode: GameMode, { role, now }: DisplayOptions) {
    const { client, screen } = seat;
    this.mirror = new Mirror(mode, started, now);
    this.#seat = seat;
    this.#started = started;
    this.#mode = mode.board as BoardMode<unknown, unknown>;
    this.#role = role;
    this.#stopListening = [
      client.onConnection((isConnected) => {
        this.isConnected = isConnected || role === 'replay';
      }),
      // The room's own flow comes to it only after the game.
      client.on('roomLeft', ({ message }) => screen.isLive && this.tell(message, ['yellowBright', 'bold'])),
    ];
    show(seat, started, boardStartView(started, inEnglish(modeTitle(started.mode))));
    if (started.series && screen.isLive) this.tell(seriesView(started.players, started.series), ['bold']);
    screen.cover({
      paint: (columns, rows) => {
        const picture = this.#picture();
        return picture ? screenOf(picture, this.#surround(), columns, rows) : [];
      },
      press: (text, key) => (this.#isOver ? undefined : this.#controls.press(text, key, this.chances)),
    });
    if (screen.isLive && mode.isRealTime && role !== 'replay') this.#ping();
  }

  get chances(): Chances {
    const { sight, question, pause } = this.mirror;
    if (this.#role !== 'player' || this.#isOver) return { canResume: false, isWatching: true };
    const me = this.#started.players[this.#started.seat ?? -1] ?? '';
    return {
      keys: this.#mode.keys,
      turn: sight && this.#mode.turn?.(sight),
      word: sight && question && this.#mode.caption(sight).word,
      canResume: pause?.state === 'paused' || pause?.asking.includes(me) === true,
      isWatching: false,
    };
  }

  /** Whether it takes more than the viewer's going to end the match. */
  get hasSeveralRivals(): boolean {
    const { sight } = this.mirror;
    const players = sight ? this.#mode.caption(sight).players : [];
    return players.filter(({ isOut }, seat) => !isOut && seat !== sight?.seat).length > 1;
  }

  show(event: Shown, word?: string): void {
    const { screen, json } = this.#seat;
    if (event.event !== 'verdict') this.mirror.take(event);
    show(this.#seat, event);
    if (json) return;
    if (event.event === 'verdict')
      this.tell(briefVerdictView(event, word), [event.verdict === 'right' ? 'greenBright' : 'redBright']);
    else if (screen.isLive) screen.repaint();
    else if (event.event === 'question') screen.print(printable(event.word));
    else if (this.#mode.turn && (event.event === 'board' || event.event === 'change')) this.#print(true);
  }

  tell(text: string, ink: Ink): void {
    const { screen, json } = this.#seat;
    this.#message = { text, ink, until: performance.now() + MESSAGE_MS };
    if (screen.isLive) screen.repaint();
    else if (!json) screen.note(printable(text));
  }

  async close(end: ServerEvent<'matchEnded'> | undefined): Promise<void> {
    const { screen, json } = this.#seat;
    this.#isOver = true;
    clearTimeout(this.#pinging);
    for (const stop of this.#stopListening) stop();
    if (end && screen.isLive) {
      const ink = end.watching || end.outcome === 'draw' ? 'yellow' : end.outcome === 'won' ? 'green' : 'red';
      this.tell(` ${stripVTControlCharacters(outcomeView(end))} `, [ink, 'inverse', 'bold']);
      await sleep(LINGER_MS);
    }
    screen.cover(undefined);
    if (end && !json && !this.#printed) this.#print(false);
  }

  #print(hasHeadline: boolean): void {
    const { sight } = this.mirror;
    if (sight) this.#seat.screen.print(stillOf({ mode: this.#mode, sight }, hasHeadline));
    this.#printed = true;
  }

  #picture(): Picture | undefined {
    const { sight } = this.mirror;
    return sight && { mode: this.#mode, sight, picked: this.#controls.pickedIn(this.chances)?.move };
  }

  #surround(): Surround {
    const me = this.#started.players[this.#started.seat ?? -1];
    const pause = pauseView(this.mirror, me, 'Ctrl-P', 'Ctrl-P');
    const message = this.#message && performance.now() < this.#message.until ? this.#message : undefined;
    let banner = this.mirror.isPaused ? pause : undefined;
    if (!this.isConnected) banner = 'The connection was lost. Trying again…';
    if (this.#controls.isAboutToResign) banner = 'Ctrl-R once more resigns. Any other key plays on.';
    return {
      banner,
      message: pause && !this.mirror.isPaused ? { text: pause, ink: ['yellowBright', 'bold'] } : message,
      input: this.#controls.inputFor(this.chances),
      hasHelp: !this.chances.isWatching,
      keys: this.#isOver ? '' : KEYS[this.#role],
      remark: this.#roundTripMs === undefined ? '' : `round trip ${Math.ceil(this.#roundTripMs)} ms`,
    };
  }

  async #ping(): Promise<void> {
    const sentAt = performance.now();
    this.#roundTripMs = await this.#seat.client.request('ping').then(
      () => performance.now() - sentAt,
      () => undefined,
    );
    if (!this.#isOver) this.#pinging = setTimeout(() => this.#ping(), PING_MS);
  }
}
