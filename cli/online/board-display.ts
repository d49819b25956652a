import { setTimeout as sleep } from 'node:timers/promises';
import { printable } from '../../src/base/text.js';
import type { MatchEvent, MatchModel } from '../../src/client/model/match.js';
import type { BoardMode } from '../../src/games/board-mode.js';
import type { Ink, Mark } from '../../src/games/terminal.js';
import { Controls, type InputState } from '../board/controls.js';
import { type BoardView, boardText, type Overlay, screenRows } from '../board/layout.js';
import { boardStartView, pauseView, seriesView } from '../views/match.js';
import { headlineView } from '../views/report.js';
import { briefVerdictView } from '../views/verdict.js';
import type { Display } from './display.js';
import type { Terminal } from './terminal.js';

const PING_MS = 2000;
const MESSAGE_MS = 8000;
/** Long enough to see how the match ended, and to let go of the keys. */
const LINGER_MS = 1200;
const KEYS = {
  player: 'Ctrl-P pause · Ctrl-S share · Ctrl-R resign',
  spectator: 'You are watching · Q stops',
  replay: 'Replay · Q stops',
};

/** Any mode's board. In a terminal it fills the window, and its keys become lines of input. */
export class BoardDisplay implements Display {
  readonly #terminal: Terminal;
  readonly #match: MatchModel;
  readonly #mode: BoardMode<unknown, unknown>;
  readonly #controls = new Controls();
  readonly #stopListening: (() => void)[];
  #isConnected = true;
  #pinging: NodeJS.Timeout | undefined;
  #roundTripMs: number | undefined;
  #message: (Mark & { until: number }) | undefined;
  #hasPrinted = false;
  #isClosed = false;

  constructor(terminal: Terminal, match: MatchModel, mode: BoardMode<unknown, unknown>) {
    const { client, screen } = terminal;
    const { started, role } = match;
    this.#terminal = terminal;
    this.#match = match;
    this.#mode = mode;
    this.#stopListening = [
      client.onConnection((isConnected) => {
        this.#isConnected = isConnected || role === 'replay';
      }),
      // The room's own screen comes back only after the game.
      client.on('roomLeft', ({ message }) => screen.isLive && this.tell(message, ['yellowBright', 'bold'])),
    ];
    terminal.show(started, boardStartView(started));
    if (!screen.isLive) return;
    if (started.series) this.tell(seriesView(started.players, started.series), ['bold']);
    screen.fullScreen({
      paint: (columns, rows) => {
        const view = this.#view();
        return view ? screenRows(view, this.#overlay(), columns, rows) : [];
      },
      press: (text, key) => (this.#isClosed ? undefined : this.#controls.press(text, key, this.#input())),
    });
    if (mode.keys && role !== 'replay') this.#ping();
  }

  get prompt(): string | undefined {
    const { mirror, pauseState, turn } = this.#match;
    // In a game of turns, a script's lines wait for theirs.
    const takesMove =
      mirror.sight && pauseState !== 'resuming' && (this.#mode.keys || mirror.isPaused || turn);
    return this.#terminal.screen.isLive || takesMove ? '› ' : undefined;
  }

  draw(event: MatchEvent): string | undefined {
    const { screen } = this.#terminal;
    if (event.event === 'verdict') {
      const ink = event.verdict === 'right' ? 'greenBright' : 'redBright';
      this.tell(briefVerdictView(event, this.#match.lastVerdict?.word), [ink]);
    } else if (screen.isLive) screen.repaint();
    else if (event.event === 'question') return printable(event.word);
    else if (this.#mode.turn && (event.event === 'board' || event.event === 'change'))
      return this.#text(true);
    return undefined;
  }

  /** Takes "up", "4", "4 dog" and "answer dog". */
  async submit(line: string): Promise<void> {
    const [, move, text = ''] = /^\s*(\S+)\s*(.*)/s.exec(line) ?? [];
    const { keys } = this.#mode;
    if (move === undefined) return;
    if (move === 'answer' && keys) return this.#match.answer(text);
    // Keys that were pressed while the connection was down would all arrive at once, and too late.
    if (keys && this.#terminal.screen.isLive && (!this.#isConnected || this.#match.mirror.isPaused)) return;
    await this.#match.move(move, text);
  }

  tell(text: string, ink: Ink): void {
    this.#message = { text, ink, until: performance.now() + MESSAGE_MS };
    if (this.#terminal.screen.isLive) this.#terminal.screen.repaint();
    else this.#terminal.note(printable(text));
  }

  async close(): Promise<void> {
    const { screen, json } = this.#terminal;
    const end = this.#match.end?.event === 'matchEnded' ? this.#match.end : undefined;
    this.#isClosed = true;
    clearTimeout(this.#pinging);
    for (const stop of this.#stopListening) stop();
    if (end && screen.isLive) {
      const { text, colour } = headlineView(end);
      this.tell(` ${text} `, [colour, 'inverse', 'bold']);
      await sleep(LINGER_MS);
    }
    screen.fullScreen(undefined);
    const lastBoard = end && !json && !this.#hasPrinted && this.#text(false);
    if (lastBoard) screen.print(lastBoard);
  }

  #input(): InputState {
    const { mirror, role, turn, pauseState } = this.#match;
    if (role !== 'player' || this.#isClosed) return { canResume: false, isWatching: true };
    return {
      keys: this.#mode.keys,
      turn,
      word: mirror.sight && mirror.question && this.#mode.caption(mirror.sight).word,
      canResume: pauseState === 'paused' || pauseState === 'requested',
      isWatching: false,
    };
  }

  #text(hasHeadline: boolean): string | undefined {
    const { sight } = this.#match.mirror;
    this.#hasPrinted = true;
    return sight && boardText({ mode: this.#mode, sight }, hasHeadline);
  }

  #view(): BoardView | undefined {
    const { sight } = this.#match.mirror;
    return sight && { mode: this.#mode, sight, picked: this.#controls.pickedIn(this.#input())?.move };
  }

  #overlay(): Overlay {
    const { isPaused } = this.#match.mirror;
    const input = this.#input();
    const pause = pauseView(this.#match, 'Ctrl-P', 'Ctrl-P');
    const message = this.#message && performance.now() < this.#message.until ? this.#message : undefined;
    let banner = isPaused ? pause : undefined;
    if (!this.#isConnected) banner = 'The connection was lost. Trying again…';
    if (this.#controls.isAboutToResign) banner = 'Ctrl-R once more resigns. Any other key plays on.';
    return {
      banner,
      message: pause && !isPaused ? { text: pause, ink: ['yellowBright', 'bold'] } : message,
      input: this.#controls.inputFor(input),
      hasHelp: !input.isWatching,
      keys: this.#isClosed ? '' : KEYS[this.#match.role],
      remark: this.#roundTripMs === undefined ? '' : `round trip ${Math.ceil(this.#roundTripMs)} ms`,
    };
  }

  async #ping(): Promise<void> {
    const sentAt = performance.now();
    this.#roundTripMs = await this.#terminal.client.request('ping').then(
      () => performance.now() - sentAt,
      () => undefined,
    );
    if (!this.#isClosed) this.#pinging = setTimeout(() => this.#ping(), PING_MS);
  }
}
