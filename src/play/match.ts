import { deckNameFor } from '../domain/decks/deck-ids.js';
import { encodeLog } from '../domain/results/replay.js';
import { reportFor } from '../domain/results/report.js';
import { type MatchResult, type Participant, resultOf } from '../domain/results/result.js';
import { InputLog, type TimedInput } from '../games/input-log.js';
import type { GameMode } from '../games/mode.js';
import { modeNamed } from '../games/modes.js';
import { quiz } from '../games/quiz/mode.js';
import type { GameResult } from '../games/results.js';
import { type Action, type ActionReply, type GameEvent, type Setup, SPECTATOR } from '../games/rules.js';
import { GameRunner } from '../games/runner.js';
import { publicError, QuizzleError } from '../protocol/errors.js';
import type { ServerEvent } from '../protocol/messages.js';
import type { Timers } from '../protocol/timers.js';
import { startBot } from './bots.js';
import { MatchClock } from './match-clock.js';
import { adjourn, type Ending, saveResult } from './match-end.js';
import {
  announcementOf,
  liveAccountOf,
  liveAccountsOf,
  type MatchSetup,
  rulesSetupOf,
} from './match-setup.js';
import { Pauses } from './pauses.js';
import type { Player } from './player.js';
import type { LiveMatchLog, LobbyServices } from './services.js';

/** A quiz is shown and saved by its room. Any other match tells its players and saves its result itself. */
export interface QuizHost {
  show(seat: number, event: GameEvent): void;
  checkpoint(result: MatchResult): void;
  finished(result: MatchResult): void;
  crashed(bug: unknown): void;
}

/** One match from its start to its stored result: who has which seat, who is told what, and the pauses. */
export class Match {
  readonly id: string;
  readonly setup: MatchSetup;
  readonly mode: GameMode;
  /** By seat. Latecomers are added, and a deleted user loses their account. */
  readonly participants: Participant[];
  readonly spectators = new Set<Player>();
  /** These two are set when the end has been told. A match that was called off or adjourned has no result. */
  ending: Ending | undefined;
  result: MatchResult | undefined;
  readonly #services: LobbyServices;
  readonly #rulesSetup: Setup;
  readonly #clock: MatchClock;
  readonly #runner: GameRunner;
  /** A real-time game is not logged, since it would not be fair to go on with it after a break. */
  readonly #liveLog: LiveMatchLog | undefined;
  readonly #inputs = new InputLog();
  readonly #leftSeats = new Set<number>();
  readonly #endListeners: (() => void)[] = [];
  readonly #stopBot: (() => void) | undefined;
  #isResuming = false;
  #pauses: Pauses | undefined;
  /** Those who have skipped some ticks, and need a whole board next. */
  #behind: WeakSet<Player> | undefined;
  /** Resolves when the end has been stored and told. */
  #told: Promise<void> | undefined;

  constructor(services: LobbyServices, setup: MatchSetup, host?: QuizHost) {
    this.id = setup.match;
    this.setup = setup;
    this.mode = host ? quiz : modeNamed(setup.settings.mode);
    this.participants = [...setup.participants];
    this.#services = services;
    this.#rulesSetup = rulesSetupOf(setup);
    this.#liveLog = host || this.mode.isRealTime ? undefined : services.liveLog;
    this.#clock = new MatchClock(services.clock, this.mode.isRealTime && services.tickWasLate);
    const bots = this.participants.map(({ kind, difficulty }, seat) =>
      kind === 'bot'
        ? startBot(services, this.mode, setup.settings.mode, this.#rulesSetup, seat, difficulty)
        : undefined,
    );
    this.#stopBot = bots.find(Boolean)?.stop;
    this.#runner = new GameRunner({
      rules: this.mode.rules,
      setup: this.#rulesSetup,
      bots: bots.map((each) => each?.bot),
      clock: this.#clock,
      show: (seat, event) => (host ? host.show(seat, event) : this.#show(seat, event)),
      took: (at, input) => {
        if (!host) this.#inputs.add(at, input);
        if (input.kind !== 'leave' && !this.#isResuming) this.#liveLog?.add(this.id, [at, input]);
      },
      checkpoint: (soFar) => host?.checkpoint(this.#resultOf(soFar)),
      finished: (game) => (host ? host.finished(this.#resultOf(game)) : this.#end(this.#save(game))),
      crashed: (bug) => (host ? host.crashed(bug) : this.#end(Promise.reject(bug))),
    });
    this.#runner.isWatched = host !== undefined;
  }

  /** The users and guests who play over a connection, with those who have left. */
  get accounts(): string[] {
    return liveAccountsOf(this.participants);
  }

  /** The game has stopped. Its result may still be on its way to the store. */
  get isOver(): boolean {
    return this.#runner.isOver;
  }

  /** Whether another node could go on with it. */
  get isResumable(): boolean {
    return this.#liveLog !== undefined;
  }

  get remainingMs(): number {
    const totalMs = this.setup.settings.seconds * 1000;
    return this.mode.timed === 'turn' ? totalMs : Math.max(0, totalMs - this.#clock.now());
  }

  get timer(): Timers['match'] {
    return { match: this.id, elapsedMs: this.#clock.now(), pauseEndsInMs: this.#pauses?.endsInMs ?? 0 };
  }

  /** -1 if they have none. */
  seatOf(account: string): number {
    return this.participants.findLastIndex((participant) => liveAccountOf(participant) === account);
  }

  hasLeft(account: string): boolean {
    return this.#leftSeats.has(this.seatOf(account));
  }

  /** The listener is called once the end has been told, or the match is abandoned. */
  onEnd(listener: () => void): void {
    this.#endListeners.push(listener);
  }

  start(): void {
    this.#liveLog?.open(this.setup);
    const announcement = announcementOf(this.setup, this.participants);
    for (const seat of this.participants.keys()) {
      const player = this.#playerIn(seat);
      player?.tell({ ...announcement, deck: deckNameFor(player.name, announcement.deck), seat });
    }
    this.#runner.start(0);
  }

  /** Instead of `start`, for a match that another node began. The time since its last input does not count. */
  resume(inputs: TimedInput[]): void {
    this.#isResuming = true;
    this.#clock.stop(inputs.at(-1)?.[0] ?? 0);
    this.#runner.start(0);
    for (const [at, input] of inputs) {
      if (input.kind === 'leave') this.#leftSeats.add(input.seat);
      this.#runner.redo(at, input);
    }
    this.#isResuming = false;
    this.#clock.start();
    for (const account of this.accounts) this.dropped(account);
  }

  /** `reply` is called before any event that the action causes. A refused action throws. */
  act(seat: number, action: Action, reply: (payload: ActionReply) => void): void {
    if (this.#clock.isStopped && !this.isOver) throw new QuizzleError('refused', 'match-paused');
    this.#runner.act(seat, action, reply);
  }

  /** Seats a latecomer, who sees nothing until they have `returned`. A refusal throws. */
  admit(participant: Participant): void {
    this.#runner.join(participant.nickname);
    this.participants.push(participant);
  }

  dropped(account: string): void {
    if (!this.hasLeft(account)) this.#runner.take({ kind: 'drop', seat: this.seatOf(account) });
  }

  /** Shows a player the match as it stands. Only a quiz takes back one who has left. */
  returned(player: Player): void {
    const seat = this.seatOf(player.name);
    this.#leftSeats.delete(seat);
    if (this.mode !== quiz) this.#announceTo(player, seat);
    this.#runner.take({ kind: 'return', seat });
  }

  leave(seat: number, isRemoved?: true): void {
    if (this.#leftSeats.has(seat) && !isRemoved) return;
    this.#leftSeats.add(seat);
    // It is logged even if it makes no difference to the game, as a node that takes over must know that they are free.
    this.#liveLog?.add(this.id, [this.#clock.now(), { kind: 'leave', seat }]);
    this.#runner.take({ kind: 'leave', seat, isRemoved });
    if (!this.isOver) this.#pauses?.withdraw(seat);
  }

  /** For a deleted user: nothing of this match may reach whoever takes their name next. */
  forget(user: string): void {
    for (const [seat, participant] of this.participants.entries())
      if (participant.account === user) this.participants[seat] = { ...participant, account: undefined };
  }

  /** Ends the match as it stands. Resolves when the players have been told. */
  async stop(byHost?: true): Promise<void> {
    this.#runner.take({ kind: 'stop', byHost });
    await this.#told;
  }

  /** Ends the match without a result. With a `reason` it is called off; without one, it is left to another node. */
  abandon(reason?: QuizzleError): void {
    this.#runner.halt();
    if (reason) this.#end(Promise.reject(reason));
    else {
      this.#stopTimers();
      for (const listener of this.#endListeners) listener();
    }
  }

  pause(account: string, isWanted: boolean): void {
    const absent = this.participants.find(({ kind }) => kind === 'later' || kind === 'earlier');
    if (absent) throw new QuizzleError('refused', 'rival-not-here-to-pause', { name: absent.nickname });
    this.#runner.catchUp();
    if (this.isOver) return;
    this.#pauses ??= new Pauses(this.#services.clock, this.#clock, () => this.#tellPause());
    const staying = this.accounts.filter((each) => !this.hasLeft(each)).map((each) => this.seatOf(each));
    const connected = staying.filter((seat) => this.#playerIn(seat));
    // A player whose only rival has lost their connection cannot pause alone.
    if (isWanted) this.#pauses.ask(this.seatOf(account), connected.length > 1 ? connected : staying);
    else this.#pauses.withdraw(this.seatOf(account));
  }

  addSpectator(player: Player): void {
    this.spectators.add(player);
    this.#runner.isWatched = true;
    this.#announceTo(player, undefined);
    for (const event of this.look(SPECTATOR)) player.tell(event);
  }

  /** All that a seat may see now, for someone who has seen nothing yet. */
  look(seat: number): GameEvent[] {
    return this.#runner.look(seat);
  }

  #resultOf(game: GameResult): MatchResult {
    const { match, settings, origin, series, cards } = this.setup;
    const { mode, rated, limited } = settings;
    const deck = settings.classic ? '' : settings.deck;
    const endedAt = this.#services.date();
    return resultOf(
      { match, mode, deck, rated, limited, origin, series, endedAt, participants: this.participants, cards },
      game,
    );
  }

  async #save(game: GameResult): Promise<Ending> {
    const friend = this.participants.find(({ kind }) => kind === 'later');
    if (friend) return adjourn(this.#services, this.setup, friend.nickname, this.#resultOf(game));
    const result = await saveResult(this.#services, this.#resultOf(game));
    this.result = result;
    const inputs = this.#inputs.take();
    const announcement = announcementOf(this.setup, this.participants);
    if (inputs)
      this.#services.replays.add(
        this.id,
        encodeLog(result, announcement, this.#rulesSetup, inputs, this.#runner.time),
      );
    const named = result.deck === '' ? result : { ...result, deck: announcement.deck };
    return (seat) => reportFor(named, seat);
  }

  /** Nobody hears of the end before it is stored. If it cannot be, the match is called off. */
  #end(saved: Promise<Ending>): void {
    const { online, reportBug } = this.#services;
    const calledOff = (error: unknown): Ending => {
      const cause = publicError(error, reportBug).toJSON();
      return () => ({ event: 'matchCalledOff', match: this.id, ...cause });
    };
    this.#stopTimers();
    this.#told = saved.catch(calledOff).then((ending) => {
      this.ending = ending;
      this.#liveLog?.close(this.id);
      for (const account of this.accounts) online.get(account)?.tell(ending(this.seatOf(account)));
      let forSpectators: ServerEvent | undefined;
      for (const spectator of this.spectators) {
        forSpectators ??= ending(SPECTATOR);
        spectator.tell(forSpectators);
      }
      for (const listener of this.#endListeners) listener();
    });
  }

  #stopTimers(): void {
    this.#pauses?.end();
    this.#stopBot?.();
  }

  #playerIn(seat: number): Player | undefined {
    const account = liveAccountOf(this.participants[seat]);
    return account === undefined || this.#leftSeats.has(seat)
      ? undefined
      : this.#services.online.get(account);
  }

  #announceTo(player: Player, seat: number | undefined): void {
    const { remainingMs } = this;
    const announcement = announcementOf(this.setup, this.participants);
    player.tell({
      ...announcement,
      deck: deckNameFor(player.name, announcement.deck),
      seat,
      remainingMs,
      elapsedMs: this.#clock.now(),
    });
    if (this.#pauses) player.tell(this.#pauseEvent());
  }

  #pauseEvent(): ServerEvent<'paused'> {
    const { state, asking, endsInMs } = this.#pauses as Pauses;
    const names = Array.from(asking, (seat) => (this.participants[seat] as Participant).nickname);
    return { event: 'paused', match: this.id, state, asking: names, endsInMs, elapsedMs: this.#clock.now() };
  }

  #tellPause(): void {
    const event = this.#pauseEvent();
    for (const seat of this.participants.keys()) this.#playerIn(seat)?.tell(event);
    for (const spectator of this.spectators) spectator.tell(event);
  }

  #show(seat: number, event: GameEvent): void {
    if (seat === SPECTATOR) for (const spectator of this.spectators) this.#send(spectator, seat, event);
    const player = this.#playerIn(seat);
    if (player && !this.#isResuming) this.#send(player, seat, event);
  }

  /** A client that falls behind skips ticks, and then gets the whole board. */
  #send(player: Player, seat: number, event: GameEvent): void {
    if (event.event === 'change' && this.mode.isRealTime && player.connection.isCongested) {
      this.#behind ??= new WeakSet();
      this.#behind.add(player);
    } else if (event.event === 'change' && this.#behind?.delete(player)) {
      for (const each of this.look(seat)) player.tell(each);
    } else player.tell(event);
  }
}
