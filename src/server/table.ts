import type { Clock } from '../base/clock.js';
import type { Random } from '../base/random.js';
import { deckNameFor } from '../domain/decks/deck-ids.js';
import type { MatchLog } from '../domain/results/replay.js';
import type { Action, ActionReply, GameEvent, SeatResult, Setup } from '../games/contest.js';
import { InputLog } from '../games/input-log.js';
import type { GameMode } from '../games/mode.js';
import { modeNamed } from '../games/modes.js';
import { type Bot, WATCHER } from '../games/rules.js';
import { GameRunner } from '../games/runner.js';
import { MatchClock } from '../play/match-clock.js';
import { Pauses } from '../play/pauses.js';
import { QuizzleError } from '../protocol/errors.js';
import type { Series } from '../protocol/games.js';
import { BOT_NAME, type ServerEvent } from '../protocol/messages.js';
import type { Pool } from '../workers/pool.js';
import type { Journal, Opening } from './journal.js';
import type { Plan } from './plan.js';
import type { Player } from './session.js';

export const MAX_WATCHERS = 500;
const BOT_SEAT = 1;

export interface TableOptions {
  present: ReadonlyMap<string, Player>;
  journal?: Journal;
  games: Pool['games'];
  clock: Clock;
  random: Random;
  tickWasLate(ms: number): void;
  /** Exactly one of these two is called, once. */
  finished(table: Table, results: SeatResult[]): void;
  crashed(table: Table, bug: unknown): void;
}

/** One match and those around it: who is told what, the pauses, and the log. */
export class Table {
  readonly id: string;
  readonly plan: Plan;
  readonly mode: GameMode;
  /** By seat. */
  readonly people: string[];
  /** Those who have left for good. */
  readonly gone: string[] = [];
  /** Before this match, if it is a rematch. */
  readonly series: Series | undefined;
  readonly #options: TableOptions;
  readonly #setup: Setup;
  readonly #announcement: ServerEvent<'matchStarted'>;
  readonly #clock: MatchClock;
  readonly #match: GameRunner;
  /** A real-time game has none: it would not be fair after a break. */
  readonly #journal: Journal | undefined;
  readonly #inputs = new InputLog();
  #isResuming = false;
  #pauses: Pauses | undefined;
  #watchers: Set<Player> | undefined;
  /** Those who were spared some changes, and need a whole board next. */
  #behind: WeakSet<Player> | undefined;
  #isOver = false;

  constructor(options: TableOptions, plan: Plan, { series, seed }: Pick<Opening, 'series' | 'seed'>) {
    const { match, terms, people, absentee, cards, choices, judging } = plan;
    const { mode, deck, from, to, seconds, rated, level, letters, classic, map } = terms;
    const present = plan.room?.nicknames ?? people;
    const players = absentee ? [...present, absentee.kind === 'bot' ? BOT_NAME : absentee.name] : present;
    this.id = match;
    this.plan = plan;
    this.mode = modeNamed(mode);
    this.people = [...people];
    this.series = series;
    this.#options = options;
    this.#journal = this.mode.isRealTime ? undefined : options.journal;
    this.#setup = {
      match,
      players: absentee?.kind === 'later' ? present : players,
      cards,
      choices,
      judging: { from, to, lexicon: judging.lexicon, rulings: new Map() },
      seconds,
      seed,
      map,
      series,
      playedEarlier: absentee?.kind === 'earlier' ? [undefined, absentee.attempts] : undefined,
    };
    this.#announcement = {
      event: 'matchStarted',
      match,
      mode,
      players: [...players],
      words: cards.length,
      seconds,
      remainingMs: seconds * 1000,
      elapsedMs: 0,
      seat: undefined,
      deck,
      from,
      to,
      rated,
      level,
      letters,
      classic,
      series,
      later: absentee?.kind === 'later' || undefined,
    };
    this.#clock = new MatchClock(options.clock, this.mode.isRealTime && options.tickWasLate);
    this.#match = new GameRunner({
      game: this.mode.rules,
      setup: this.#setup,
      bots: absentee?.kind === 'bot' ? [undefined, this.#hireBot()] : undefined,
      clock: this.#clock,
      show: (seat, event) => this.#show(seat, event),
      took: (at, input) => {
        this.#inputs.add(at, input);
        if (input.kind !== 'leave' && !this.#isResuming) this.#journal?.add(match, [at, input]);
      },
      finished: (results) => {
        this.#end();
        options.finished(this, results);
      },
      crashed: (bug) => {
        this.#end();
        options.crashed(this, bug);
      },
    });
  }

  get isOver(): boolean {
    return this.#isOver;
  }

  get remainingMs(): number {
    const totalMs = this.plan.terms.seconds * 1000;
    return this.mode.timed === 'turn' ? totalMs : Math.max(0, totalMs - this.#clock.now());
  }

  get watchers(): Iterable<Player> {
    return this.#watchers ?? [];
  }

  get isJournaled(): boolean {
    return this.#journal !== undefined;
  }

  start(): void {
    this.#journal?.open({ plan: this.plan, series: this.series, seed: this.#setup.seed });
    for (const [seat, name] of this.people.entries()) {
      this.#playerIn(seat)?.tell({
        ...this.#announcement,
        deck: deckNameFor(name, this.plan.terms.deck),
        seat,
      });
    }
    this.#match.start(0);
  }

  /** Instead of `start`, for a match that another node began. The time since its last input does not count. */
  resume(inputs: MatchLog['inputs']): void {
    this.#isResuming = true;
    this.#clock.stop(inputs.at(-1)?.[0] ?? 0);
    this.#match.start(0);
    for (const [at, input] of inputs) {
      if (input.kind === 'leave') this.gone.push(this.people[input.seat] as string);
      this.#match.redo(at, input);
    }
    this.#isResuming = false;
    this.#clock.start();
    for (const name of this.people) this.dropped(name);
  }

  /** Stops it without a result. */
  abandon(): void {
    this.#match.halt();
    this.#end();
  }

  act(name: string, action: Action, reply: (payload: ActionReply) => void): void {
    if (this.#clock.isStopped && !this.#isOver) throw new QuizzleError('refused', 'The match is paused.');
    this.#match.act(this.people.indexOf(name), action, reply);
  }

  /** A latecomer sees nothing until they have `returned`. */
  admit(name: string, nickname: string): void {
    this.#match.join(nickname);
    this.people.push(name);
    this.#announcement.players.push(nickname);
  }

  dropped(name: string): void {
    this.#match.take({ kind: 'drop', seat: this.people.indexOf(name) });
  }

  returned(player: Player): void {
    const seat = this.people.indexOf(player.name);
    this.#announceTo(player, seat);
    this.#match.take({ kind: 'return', seat });
  }

  leave(name: string): void {
    if (this.gone.includes(name)) return;
    const seat = this.people.indexOf(name);
    this.gone.push(name);
    // Even if it makes no difference to the game, it sets them free.
    this.#journal?.add(this.id, [this.#clock.now(), { kind: 'leave', seat }]);
    this.#match.take({ kind: 'leave', seat });
    if (!this.#isOver) this.#pauses?.withdraw(seat);
  }

  stop(): void {
    this.#match.take({ kind: 'stop' });
  }

  pause(name: string, isWanted: boolean): void {
    const { absentee } = this.plan;
    if (absentee && absentee.kind !== 'bot')
      throw new QuizzleError('refused', `${absentee.name} is not here to agree to a pause.`);
    this.#match.catchUp();
    if (this.#isOver) return;
    this.#pauses ??= new Pauses(this.#options.clock, this.#clock, () => this.#tellAll(this.#pauseEvent()));
    const staying = this.people.flatMap((each, seat) => (this.gone.includes(each) ? [] : seat));
    const connected = staying.filter((seat) => this.#playerIn(seat));
    // Nobody pauses alone behind the back of a rival who has lost their connection.
    if (isWanted) this.#pauses.ask(this.people.indexOf(name), connected.length > 1 ? connected : staying);
    else this.#pauses.withdraw(this.people.indexOf(name));
  }

  /** `welcome` is called before any event is sent. */
  watch(player: Player, welcome: () => void): void {
    this.#watchers ??= new Set();
    if (this.#watchers.size >= MAX_WATCHERS)
      throw new QuizzleError('busy', `That match has ${MAX_WATCHERS} watchers already.`);
    this.#watchers.add(player);
    this.#match.isWatched = true;
    welcome();
    this.#announceTo(player, undefined);
    for (const event of this.#match.look(WATCHER)) player.tell(event);
  }

  unwatch(player: Player): void {
    this.#watchers?.delete(player);
  }

  /** Once, after the end. There is none if it grew too long. */
  takeLog(people: MatchLog['people'], scores: MatchLog['scores']): MatchLog | undefined {
    const inputs = this.#inputs.take();
    if (!inputs) return undefined;
    const { judging } = this.#setup;
    return {
      version: this.mode.version,
      people,
      announcement: this.#announcement,
      setup: { ...this.#setup, judging: undefined },
      rulings: [...(judging.rulings ?? [])],
      inputs,
      endedAt: this.#match.time,
      scores,
    };
  }

  #hireBot(): Bot {
    const { random, games } = this.#options;
    if (this.mode.bot) return this.mode.bot(this.#setup, random);
    const vocabulary = this.plan.cards
      .map(({ word, answers }): [string, string] => [word, answers[0] ?? ''])
      .sort();
    // A bot whose worker has crashed stops moving, and the log says why.
    const silent = () => undefined;
    games()
      .then((worker) =>
        worker.addBot(this.id, { mode: this.plan.terms.mode, seat: BOT_SEAT, vocabulary, seed: random() }),
      )
      .catch(silent);
    return (event) =>
      games()
        .then((worker) => worker.showBot(this.id, event))
        .catch(silent);
  }

  #end(): void {
    this.#isOver = true;
    this.#pauses?.end();
    if (this.plan.absentee?.kind === 'bot' && !this.mode.bot)
      this.#options
        .games()
        .then((worker) => worker.removeBot(this.id))
        .catch(() => {});
  }

  #playerIn(seat: number): Player | undefined {
    const name = this.people[seat];
    return name === undefined || this.gone.includes(name) ? undefined : this.#options.present.get(name);
  }

  #announceTo(player: Player, seat: number | undefined): void {
    const { remainingMs } = this;
    const deck = deckNameFor(player.name, this.plan.terms.deck);
    player.tell({ ...this.#announcement, deck, seat, remainingMs, elapsedMs: this.#clock.now() });
    if (this.#pauses) player.tell(this.#pauseEvent());
  }

  #pauseEvent(): ServerEvent<'paused'> {
    const { state, asking, endsInMs } = this.#pauses as Pauses;
    const names = Array.from(asking, (seat) => this.#announcement.players[seat] as string);
    return { event: 'paused', match: this.id, state, asking: names, endsInMs, elapsedMs: this.#clock.now() };
  }

  #tellAll(event: ServerEvent): void {
    for (const seat of this.people.keys()) this.#playerIn(seat)?.tell(event);
    for (const watcher of this.watchers) watcher.tell(event);
  }

  #show(seat: number, event: GameEvent): void {
    if (seat === WATCHER) {
      for (const watcher of this.watchers) this.#send(watcher, seat, event);
      return;
    }
    const player = this.#playerIn(seat);
    if (player && !this.#isResuming) this.#send(player, seat, event);
  }

  /** Ticks do not pile up for a client that is not reading: it gets one whole board when it has caught up. */
  #send(player: Player, seat: number, event: GameEvent): void {
    if (event.event === 'change' && this.mode.isRealTime && player.connection.isCongested) {
      this.#behind ??= new WeakSet();
      this.#behind.add(player);
    } else if (event.event === 'change' && this.#behind?.delete(player)) {
      for (const each of this.#match.look(seat)) player.tell(each);
    } else player.tell(event);
  }
}
