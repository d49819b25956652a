import type { Cancel, Clock } from '../base/clock.js';
import { QuizzleError } from '../protocol/errors.js';
import type { EndReason } from '../protocol/messages.js';
import type { GameResult, SeatResult } from './results.js';
import {
  type Action,
  type ActionReply,
  type Bot,
  type BotMove,
  type GameEvent,
  type Input,
  type Rules,
  type Setup,
  SPECTATOR,
} from './rules.js';

export interface RunnerOptions {
  rules: Rules;
  setup: Setup;
  /** By seat. */
  bots?: readonly (Bot | undefined)[];
  clock: Clock;
  /** Is called for every seat but the bots', and for `SPECTATOR` while the match is watched. */
  show(seat: number, event: GameEvent): void;
  /** Gets each input that made a difference. With the setup, these are enough to play the match again. */
  took?(at: number, input: Input): void;
  /** Gets the result as it would be if the server crashed now, before anyone is shown that step. */
  checkpoint?(result: GameResult): void;
  /** Exactly one of these two is called, once. */
  finished(result: GameResult): void;
  crashed(bug: unknown): void;
}

/** Runs any rules: owns the state, its timer and its bots, and knows nothing of sockets or accounts. */
export class GameRunner {
  isWatched = false;
  readonly #options: RunnerOptions;
  readonly #cancelMoves: (Cancel | undefined)[] = [];
  readonly #resigned = new Set<number>();
  #state: unknown;
  #time = Number.NEGATIVE_INFINITY;
  #wakeAt = Number.POSITIVE_INFINITY;
  #cancelAlarm: Cancel | undefined;
  #seats: number;
  #over = false;

  constructor(options: RunnerOptions) {
    this.#options = options;
    this.#seats = options.setup.players.length;
  }

  get isOver(): boolean {
    return this.#over;
  }

  /** The time of the latest step. */
  get time(): number {
    return this.#time;
  }

  start(now = this.#options.clock.now()): void {
    const { rules, setup } = this.#options;
    this.#time = now;
    this.#guarded(() => this.#advance(rules.start(setup, now)));
  }

  /** `reply` is called before any event that the action causes. A refused action throws. */
  act(seat: number, action: Action, reply: (payload: ActionReply) => void): void {
    let hasReplied = false;
    this.#step({ kind: 'act', seat, action }, this.catchUp(), (payload) => {
      hasReplied = true;
      reply(payload);
    });
    if (!hasReplied) throw new QuizzleError('unknown-match', 'match-called-off');
  }

  /** Returns the new seat, which sees nothing until it is told to `return`. A refused join throws. */
  join(name: string): number {
    this.#step({ kind: 'join', name }, this.catchUp());
    return this.#seats++;
  }

  take(input: Exclude<Input, { kind: 'act' | 'join' | 'wake' }>): void {
    const now = this.catchUp();
    if (!this.#over) this.#step(input, now);
  }

  /** Takes an input from a log, as of its own time. */
  redo(at: number, input: Input, reply?: (payload: ActionReply) => void): void {
    this.#step(input, this.catchUp(at), reply);
    if (input.kind === 'join') this.#seats++;
  }

  /** Stops the game without a result or an event. */
  halt(): void {
    this.#over = true;
    this.#cancelAlarm?.();
    for (const cancel of this.#cancelMoves) cancel?.();
  }

  /** All that a seat may see now, for someone who has seen nothing yet. */
  look(seat: number): GameEvent[] {
    return this.#options.rules.view(this.#state, seat);
  }

  /**
   * Wakes the game for each time that has come, as of that very time: so a late timer lets no answer slip in
   * ahead of it, and a log need not list the ticks. Returns the present.
   */
  catchUp(now = this.#options.clock.now()): number {
    while (!this.#over && this.#wakeAt <= now) this.#step({ kind: 'wake' }, this.#wakeAt);
    return now;
  }

  #step(input: Input, at: number, reply?: (payload: ActionReply) => void): void {
    const { rules, took } = this.#options;
    this.#guarded(() => {
      // A timer can fire a moment early.
      const time = Math.max(this.#time, at);
      const step = rules.step(this.#state, input, time);
      if (step.reply) reply?.(step.reply);
      if (this.#over) return;
      this.#time = time;
      const hasChanged = step.state !== this.#state;
      if (hasChanged && input.kind !== 'wake') took?.(time, input);
      if (hasChanged && input.kind === 'leave') this.#resigned.add(input.seat);
      if (hasChanged && input.kind === 'return') this.#resigned.delete(input.seat);
      if (hasChanged || input.kind === 'return') this.#advance(step.state, input);
      if (input.kind === 'wake' && !this.#over && this.#wakeAt <= time)
        throw new Error('The game did not move on when it was woken.');
    });
  }

  #advance(state: unknown, input?: Input): void {
    const { rules, checkpoint, finished } = this.#options;
    const seen = this.#state;
    const returningSeat = input?.kind === 'return' ? input.seat : undefined;
    this.#state = state;
    const soFar = input && rules.checkpoint?.(state, seen);
    if (soFar) checkpoint?.(this.#resultOf(soFar, 'interrupted'));
    for (let seat = this.isWatched ? SPECTATOR : 0; seat < this.#seats; seat++) {
      for (const event of rules.view(state, seat, seat === returningSeat ? undefined : seen))
        this.#show(seat, event);
    }
    const results = rules.result(state);
    if (results) {
      this.halt();
      finished(this.#resultOf(results, forcedReason(input) ?? rules.endReason(state)));
    } else {
      this.#setAlarm(rules.wakeAt(state));
    }
  }

  #resultOf(seats: SeatResult[], reason: EndReason): GameResult {
    return { reason, seats, resigned: [...this.#resigned] };
  }

  #show(seat: number, event: GameEvent): void {
    const bot = this.#options.bots?.[seat];
    if (!bot) {
      this.#options.show(seat, event);
      return;
    }
    const move = bot(event);
    if (move instanceof Promise) move.then((decided) => this.#scheduleMove(seat, decided));
    else this.#scheduleMove(seat, move);
  }

  #scheduleMove(seat: number, move: BotMove): void {
    if (!move || this.#over) return;
    this.#cancelMoves[seat]?.();
    this.#cancelMoves[seat] = this.#options.clock.after(move.afterMs, () => {
      try {
        this.act(seat, move.action, () => {});
      } catch {
        // The game refused the move, which costs the bot its turn, as it would a player.
      }
    });
  }

  #setAlarm(at: number): void {
    if (at === this.#wakeAt) return;
    const { clock } = this.#options;
    this.#wakeAt = at;
    this.#cancelAlarm?.();
    this.#cancelAlarm = clock.after(at - clock.now(), () => this.catchUp(Math.max(at, clock.now())));
  }

  /** A bug in a game voids its own match, not the process. */
  #guarded(run: () => void): void {
    try {
      run();
    } catch (error) {
      if (error instanceof QuizzleError) throw error;
      if (!this.#over) {
        this.halt();
        this.#options.crashed(error);
      }
    }
  }
}

function forcedReason(input: Input | undefined): EndReason | undefined {
  if (input?.kind === 'stop') return input.byHost ? 'stopped' : 'interrupted';
  return input?.kind === 'leave' ? 'resigned' : undefined;
}
