import type { Cancel, Clock } from '../base/clock.js';
import { QuizzleError } from '../protocol/errors.js';
import type { Contest } from './contest.js';
import { type Bot, type BotMove, type Input, type Kinds, type Rules, WATCHER } from './rules.js';

export interface RunnerOptions<K extends Kinds> {
  game: Rules<unknown, K>;
  setup: K['setup'];
  /** By seat. */
  bots?: readonly (Bot<K> | undefined)[];
  clock: Clock;
  /** For every seat but the bots', and for `WATCHER` while the match is watched. */
  show(seat: number, event: K['event']): void;
  /** Each input that made a difference. With the setup, these are enough to play the match again. */
  took?(at: number, input: Input<K['action']>): void;
  /** Exactly one of these two is called, once. */
  finished(results: K['result'][]): void;
  crashed(bug: unknown): void;
}

/** Runs any game: owns its state, its timer and its bots, and knows nothing of sockets or accounts. */
export class GameRunner<K extends Kinds = Contest> {
  isWatched = false;
  readonly #options: RunnerOptions<K>;
  readonly #cancelMoves: (Cancel | undefined)[] = [];
  #state: unknown;
  #time = Number.NEGATIVE_INFINITY;
  #wakeAt = Number.POSITIVE_INFINITY;
  #cancelAlarm: Cancel | undefined;
  #seats: number;
  #over = false;

  constructor(options: RunnerOptions<K>) {
    this.#options = options;
    this.#seats = options.setup.players.length;
  }

  /** Of the latest step. */
  get time(): number {
    return this.#time;
  }

  start(now = this.#options.clock.now()): void {
    const { game, setup } = this.#options;
    this.#time = now;
    this.#guarded(() => this.#advance(game.start(setup, now)));
  }

  /** `reply` is called before any event that the action causes. A refused action throws. */
  act(seat: number, action: K['action'], reply: (payload: K['reply']) => void): void {
    let hasReplied = false;
    this.#step({ kind: 'act', seat, action }, this.catchUp(), (payload) => {
      hasReplied = true;
      reply(payload);
    });
    if (!hasReplied) throw new QuizzleError('unknown-match', 'That match was called off.');
  }

  /** Returns the new seat, which sees nothing until it is told to `return`. A refused join throws. */
  join(name: string): number {
    this.#step({ kind: 'join', name }, this.catchUp());
    return this.#seats++;
  }

  take(input: Exclude<Input<never>, { kind: 'act' | 'join' | 'wake' }>): void {
    const now = this.catchUp();
    if (!this.#over) this.#step(input, now);
  }

  /** Takes an input from a log, as of its own time. */
  redo(at: number, input: Input<K['action']>, reply?: (payload: K['reply']) => void): void {
    this.#step(input, this.catchUp(at), reply);
    if (input.kind === 'join') this.#seats++;
  }

  /** Ends it without a word. */
  halt(): void {
    this.#over = true;
    this.#cancelAlarm?.();
    for (const cancel of this.#cancelMoves) cancel?.();
  }

  /** All that a seat may see now, from nothing. */
  look(seat: number): K['event'][] {
    return this.#options.game.view(this.#state, seat);
  }

  /**
   * Wakes the game for each time that has come, as of that very time: so a late timer lets no answer slip in
   * ahead of it, and a log need not list the ticks. Returns the present.
   */
  catchUp(now = this.#options.clock.now()): number {
    while (!this.#over && this.#wakeAt <= now) this.#step({ kind: 'wake' }, this.#wakeAt);
    return now;
  }

  #step(input: Input<K['action']>, at: number, reply?: (payload: K['reply']) => void): void {
    const { game, took } = this.#options;
    this.#guarded(() => {
      // A timer can fire a moment early.
      const time = Math.max(this.#time, at);
      const step = game.step(this.#state, input, time);
      if (step.reply) reply?.(step.reply);
      if (this.#over) return;
      this.#time = time;
      const returningSeat = input.kind === 'return' ? input.seat : undefined;
      if (step.state !== this.#state && input.kind !== 'wake') took?.(time, input);
      if (step.state !== this.#state || returningSeat !== undefined) this.#advance(step.state, returningSeat);
      if (input.kind === 'wake' && !this.#over && this.#wakeAt <= time)
        throw new Error('The game did not move on when it was woken.');
    });
  }

  #advance(state: unknown, returningSeat?: number): void {
    const { game, finished } = this.#options;
    const seen = this.#state;
    this.#state = state;
    for (let seat = this.isWatched ? WATCHER : 0; seat < this.#seats; seat++) {
      for (const event of game.view(state, seat, seat === returningSeat ? undefined : seen))
        this.#show(seat, event);
    }
    const results = game.result(state);
    if (results) {
      this.halt();
      finished(results);
    } else {
      this.#setAlarm(game.wakeAt(state));
    }
  }

  #show(seat: number, event: K['event']): void {
    const bot = this.#options.bots?.[seat];
    if (!bot) {
      this.#options.show(seat, event);
      return;
    }
    const move = bot(event);
    if (move instanceof Promise) move.then((thought) => this.#plan(seat, thought));
    else this.#plan(seat, move);
  }

  #plan(seat: number, move: BotMove<K>): void {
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
