import type { Turn } from '../../games/board-mode.js';
import { Mirror } from '../../games/mirror.js';
import type { GameMode } from '../../games/mode.js';
import { MAX_ANSWER_LENGTH, type Marked, type Reply, type ServerEvent } from '../../protocol/messages.js';
import type { Timers } from '../../protocol/timers.js';
import type { SendRequest } from '../client.js';
import { unlessRefused } from '../refusals.js';
import { Observable } from './observable.js';

export type MatchEnd = ServerEvent<'matchEnded' | 'matchAdjourned' | 'matchCalledOff'>;
/** A `verdict` is the reply to an answer. In a replay it has the `text` that was typed, and any `move`. */
export type MatchEvent = ServerEvent | ({ event: 'verdict'; text?: string; move?: string } & Marked);
export type Standing = Omit<ServerEvent<'progress'>, 'event' | 'match'>;

export function isMatchEnd(event: MatchEvent): event is MatchEnd {
  return ['matchEnded', 'matchAdjourned', 'matchCalledOff'].includes(event.event);
}

let games: typeof import('../../games/modes.js') | undefined;

/** Only a match with a board needs the games' code. It loads this itself, unless a front end has done so. */
export async function loadGames(): Promise<void> {
  games ??= await import('../../games/modes.js');
}

/** One match, as a player, a spectator or a replay shows it. */
export class MatchModel extends Observable<MatchEvent> {
  readonly id: string;
  readonly started: ServerEvent<'matchStarted'>;
  readonly role: 'player' | 'spectator' | 'replay';
  /** The board, the open question, the pause and the match's clock. */
  readonly mirror: Mirror;
  readonly now: () => number;
  /** `board` is filled in once the games' code has loaded. */
  readonly mode: Pick<GameMode, 'board'>;
  hasBoard: boolean;
  hasFailedToLoad = false;
  /** It is a game of a room, whose host starts the next. */
  isOfRoom = false;
  /** By seat, in a match without a board. */
  standings: Standing[];
  /** The words that a spectator of a duel has been shown. */
  reveals: ServerEvent<'reveal'>[] = [];
  /** `index` is that of the question, unless the word came with a move. */
  lastVerdict: (Marked & { word?: string; index?: number; typed: string }) | undefined;
  /** The board before the latest tick or turn, and when that came, for an animation. */
  lastStep: { before: unknown; at: number } | undefined;
  end: MatchEnd | undefined;
  readonly #request: SendRequest;
  /** The board's events, and a replay's verdicts, wait here while the games' code loads. */
  readonly #backlog: MatchEvent[] = [];
  // A reply can come before the event that moves the match on, so these two note what has been played.
  #nextQuestion = 0;
  #playedTurn: number | undefined;

  /** With a `replayClock`, it is a replay. */
  constructor(request: SendRequest, started: ServerEvent<'matchStarted'>, replayClock?: () => number) {
    super();
    this.#request = request;
    this.id = started.match;
    this.started = started;
    this.role = replayClock ? 'replay' : started.seat === undefined ? 'spectator' : 'player';
    this.now = replayClock ?? (() => performance.now());
    this.mode = { board: games?.modeNamed(started.mode).board };
    this.hasBoard = this.mode.board !== undefined;
    this.mirror = new Mirror(this.mode, started, this.now);
    // The friend in a challenge for later is named, but does not play yet.
    const playing = started.later ? started.players.slice(0, 1) : started.players;
    this.standings = playing.map((name, seat) => ({ seat, name, answered: 0, points: 0, status: 'playing' }));
  }

  /** The question that waits for this player's answer. */
  get question(): ServerEvent<'question'> | undefined {
    const { question } = this.mirror;
    return question && question.index >= this.#nextQuestion ? question : undefined;
  }

  /** In a game of turns, the moves that wait for this player's choice. */
  get turn(): Turn | undefined {
    const { sight } = this.mirror;
    const turn = sight && this.role === 'player' && !this.end ? this.mode.board?.turn?.(sight) : undefined;
    return turn?.index === this.#playedTurn ? undefined : turn;
  }

  /** Of a match that is timed as a whole. */
  get remainingMs(): number {
    return this.started.seconds * 1000 - this.mirror.elapsedMs;
  }

  /** A rival who plays at another time cannot agree to a pause. */
  get mayPause(): boolean {
    return !this.started.later && !this.started.earlier;
  }

  /** `requested` means that this player has asked for a pause, and `offered` that only others have. */
  get pauseState(): 'running' | 'requested' | 'offered' | 'paused' | 'resuming' {
    const { state = 'running', asking = [] } = this.mirror.pause ?? {};
    if (state !== 'running' || asking.length === 0) return state;
    return asking.includes(this.started.players[this.started.seat ?? -1] ?? '') ? 'requested' : 'offered';
  }

  /** The seconds left of the count-in after a pause. */
  get resumesInSeconds(): number {
    return Math.max(1, Math.ceil(this.mirror.pauseLeftMs / 1000));
  }

  take(event: MatchEvent): void {
    if (event.event === 'verdict' && this.#backlog.length > 0) this.#backlog.push(event);
    else if (event.event === 'verdict')
      this.#noteVerdict(event, event.text ?? '', this.mirror.question ?? { word: this.#wordOf(event.move) });
    else if (event.event === 'board' || event.event === 'change') this.#updateBoard(event);
    else if (event.event === 'progress') this.#updateStanding(event);
    else if (event.event === 'reveal') {
      // A spectator who reconnects is sent them all again.
      if (event.index < this.reveals.length) return;
      this.reveals = [...this.reveals, event];
    } else if (isMatchEnd(event)) this.end = event;
    else this.mirror.take(event);
    this.changed(event);
  }

  /** Corrects the countdown to the server's `timer`, as it stood at the local time `at`. */
  setTimer(timer: Timers['match'], at: number): void {
    if (timer?.match === this.id) this.mirror.setClock(timer.elapsedMs, timer.pauseEndsInMs, at);
  }

  /** Answers the open question. An empty text skips it. */
  async answer(typed: string): Promise<void> {
    const { question } = this;
    const index = question?.index ?? this.#nextQuestion;
    const text = typed.slice(0, MAX_ANSWER_LENGTH);
    const reply = await unlessOver(this.#request('answer', { match: this.id, index, text }));
    this.#nextQuestion = Math.max(this.#nextQuestion, index + 1);
    if (reply) this.#noteVerdict(reply, text, { index, word: question?.word });
    this.changed(reply && { event: 'verdict', ...reply });
  }

  /** `typed` translates the word that the move has, in a game of turns. */
  async move(move: string, typed = ''): Promise<void> {
    const { turn } = this;
    const text = typed.slice(0, MAX_ANSWER_LENGTH) || undefined;
    const reply = await unlessOver(this.#request('move', { match: this.id, move, index: turn?.index, text }));
    if (!turn) return;
    this.#playedTurn = turn.index;
    const marked = reply?.verdict ? (reply as Marked) : undefined;
    const word = turn.options.find((option) => option.move === move)?.word;
    if (marked) this.#noteVerdict(marked, typed, { word });
    this.changed(marked && { event: 'verdict', ...marked });
  }

  /** Asks for a pause or agrees to one; with `false`, takes the wish back or ends the pause. */
  async pause(paused: boolean): Promise<void> {
    await unlessOver(this.#request('pause', { match: this.id, paused }));
  }

  share(): Promise<Reply<'share'> | undefined> {
    return unlessOver(this.#request('share', { match: this.id }));
  }

  /** The match stays on show until its report comes. `ClientModel.leaveMatch` also closes it. */
  async resign(): Promise<void> {
    await unlessOver(this.#request('resign', { match: this.id }));
  }

  #wordOf(move: string | undefined): string | undefined {
    const { sight } = this.mirror;
    return sight && this.mode.board?.turn?.(sight)?.options.find((option) => option.move === move)?.word;
  }

  #noteVerdict(
    verdict: Marked,
    typed: string,
    { word, index }: { word?: string; index?: number } = {},
  ): void {
    this.lastVerdict = { ...verdict, word, index, typed };
    const mine = this.standings[this.started.seat ?? -1];
    if (index === undefined || this.hasBoard || !mine) return;
    // The server sends a player no `progress` of their own.
    const answered = index + 1;
    const status = answered < this.started.words ? 'playing' : 'finished';
    this.#nextQuestion = Math.max(this.#nextQuestion, answered);
    this.#updateStanding({ ...mine, answered, points: verdict.points, status });
  }

  #updateStanding(standing: Standing): void {
    this.standings = this.standings.map((each) => (each.seat === standing.seat ? standing : each));
  }

  #updateBoard(event: ServerEvent): void {
    if (!this.hasBoard) this.#loadBoard();
    const canvas = this.mode.board?.canvas;
    if (!canvas) {
      this.#backlog.push(event);
      return;
    }
    const before = this.mirror.sight?.board;
    this.mirror.take(event);
    // A whole board has no earlier one to be animated from.
    if (event.event === 'board') this.lastStep = undefined;
    else if (canvas.step(this.mirror.sight?.board) !== canvas.step(before))
      this.lastStep = { before, at: this.now() };
  }

  async #loadBoard(): Promise<void> {
    this.hasBoard = true;
    try {
      await loadGames();
      this.mode.board = games?.modeNamed(this.started.mode).board;
    } catch {
      this.hasFailedToLoad = true;
    }
    for (const event of this.#backlog.splice(0)) this.take(event);
    this.changed();
  }
}

/** A request can cross with the end of the match, whose report is then on its way. */
function unlessOver<Reply>(request: Promise<Reply>): Promise<Reply | undefined> {
  return unlessRefused('unknown-match', request);
}
