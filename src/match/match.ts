import type { Cancel, Clock } from '../base/clock.js';
import type { Random } from '../base/random.js';
import type { Bot, Game, Input, Kinds } from '../games/game.js';
import { QuizzleError } from '../protocol/errors.js';

export interface MatchOptions<K extends Kinds> {
  game: Game<K>;
  setup: K['setup'];
  botSeats: readonly number[];
  clock: Clock;
  random: Random;
  /** For every seat but the bots'. */
  show(seat: number, event: K['event']): void;
  /** Exactly one of these two is called, once. */
  finished(results: K['result'][]): void;
  crashed(bug: unknown): void;
}

/** Runs any game: owns its state, its timer and its bots, and knows nothing of sockets or accounts. */
export class Match<K extends Kinds> {
  readonly #options: MatchOptions<K>;
  readonly #bots = new Map<number, { think: Bot<K>; cancelMove?: Cancel }>();
  #state: unknown;
  #alarm: { at: number; cancel: Cancel } | undefined;
  #seats: number;
  #over = false;

  constructor(options: MatchOptions<K>) {
    this.#options = options;
    this.#seats = options.setup.players.length;
  }

  start(): void {
    const { game, setup, botSeats, clock, random } = this.#options;
    this.#guarded(() => {
      for (const seat of botSeats) if (game.bot) this.#bots.set(seat, { think: game.bot(setup, random) });
      this.#advance(game.start(setup, clock.now()));
    });
  }

  /** `reply` is called before any event that the action causes. A refused action throws. */
  act(seat: number, action: K['action'], reply: (payload: K['reply']) => void): void {
    // A timer can be late; an answer must not slip in ahead of it.
    if (this.#alarm && this.#options.clock.now() >= this.#alarm.at) this.take({ kind: 'wake' });
    let hasReplied = false;
    this.#step({ kind: 'act', seat, action }, (payload) => {
      hasReplied = true;
      reply(payload);
    });
    if (!hasReplied) throw new QuizzleError('unknown-match', 'That match was called off.');
  }

  /** Returns the new seat, which sees nothing until it is told to `return`. A refused join throws. */
  join(name: string): number {
    this.#step({ kind: 'join', name });
    return this.#seats++;
  }

  take(input: Exclude<Input<never>, { kind: 'act' | 'join' }>): void {
    if (!this.#over) this.#step(input);
  }

  #step(input: Input<K['action']>, reply?: (payload: K['reply']) => void): void {
    const { game, clock } = this.#options;
    this.#guarded(() => {
      const step = game.step(this.#state, input, clock.now());
      if (step.reply) reply?.(step.reply);
      if (!this.#over) this.#advance(step.state, input.kind === 'return' ? input.seat : undefined);
    });
  }

  #advance(state: unknown, returningSeat?: number): void {
    const { game, finished } = this.#options;
    const seen = this.#state;
    this.#state = state;
    for (let seat = 0; seat < this.#seats; seat++) {
      for (const event of game.view(state, seat, seat === returningSeat ? undefined : seen))
        this.#show(seat, event);
    }
    const results = game.result(state);
    if (results) {
      this.#end();
      finished(results);
    } else {
      this.#wakeAt(game.wakeAt(state));
    }
  }

  #show(seat: number, event: K['event']): void {
    const bot = this.#bots.get(seat);
    if (!bot) {
      this.#options.show(seat, event);
      return;
    }
    const move = bot.think(event);
    if (!move) return;
    bot.cancelMove?.();
    bot.cancelMove = this.#options.clock.after(move.afterMs, () => {
      try {
        this.#step({ kind: 'act', seat, action: move.action });
      } catch {
        // The game refused the move, which costs the bot its turn, as it would a player.
      }
    });
  }

  #wakeAt(at: number): void {
    if (at === this.#alarm?.at) return;
    const { clock } = this.#options;
    this.#alarm?.cancel();
    const cancel = clock.after(at - clock.now(), () => {
      this.#alarm = undefined;
      this.take({ kind: 'wake' });
    });
    this.#alarm = { at, cancel };
  }

  /** A bug in a game voids its own match, not the process. */
  #guarded(run: () => void): void {
    try {
      run();
    } catch (error) {
      if (error instanceof QuizzleError) throw error;
      if (!this.#over) {
        this.#end();
        this.#options.crashed(error);
      }
    }
  }

  #end(): void {
    this.#over = true;
    this.#alarm?.cancel();
    this.#alarm = undefined;
    for (const bot of this.#bots.values()) bot.cancelMove?.();
  }
}
