import { type Cancel, type Clock, HOUR_MS } from '../base/clock.js';
import { quoted } from '../base/text.js';
import { room as rules } from '../games/quiz/rules.js';
import { HOST_SEAT, type RoomAction, type RoomKinds, type RoomSetup } from '../games/quiz/state.js';
import { GameRunner } from '../games/runner.js';
import { publicError, QuizzleError, shuttingDown } from '../protocol/errors.js';
import type { Store } from '../storage/store.js';
import type { Player } from './session.js';

const MAX_ROOMS_PER_HOST = 5;
/** Long enough for a teacher to reload, and download the results after the lesson. */
export const RESULTS_KEPT_MS = HOUR_MS;

interface Hall {
  code: string;
  /** The deck's id. */
  deck: string;
  match: GameRunner<RoomKinds>;
  /** By account's or guest's name. One who was removed has none, and may not take another. */
  seats: Map<string, number | undefined>;
  /** By seat: whoever is connected. */
  present: (Player | undefined)[];
  /** By seat, for players with an account. */
  learners: Map<number, string>;
  results?: RoomKinds['result'][];
  cancelRemoval?: Cancel;
}

export interface RoomsOptions {
  store: Store;
  clock: Clock;
  reportBug(bug: unknown): void;
}

/** Runs the quizzes, and seats connections in their rooms. A connection is in one at most. */
export class Rooms {
  readonly #options: RoomsOptions;
  readonly #byCode = new Map<string, Hall>();
  readonly #byHost = new Map<string, Hall[]>();
  readonly #byPlayer = new Map<Player, { hall: Hall; seat: number }>();
  #isStopped = false;

  constructor(options: RoomsOptions) {
    this.#options = options;
  }

  get size(): number {
    return this.#byCode.size;
  }

  isPlaying(player: Player): boolean {
    const place = this.#byPlayer.get(player);
    return place !== undefined && !place.hall.results;
  }

  hasSeat({ name }: Player, code: string): boolean {
    return this.#byCode.get(code)?.seats.has(name) === true;
  }

  exists(code: string): boolean {
    return this.#byCode.has(code);
  }

  /** `welcome` is called before the first view is sent. A host's oldest room makes way for one past the limit. */
  open(host: Player, deck: string, setup: Omit<RoomSetup, 'players'>, welcome: () => void): void {
    if (this.#isStopped) throw shuttingDown();
    const { clock, reportBug } = this.#options;
    const { code } = setup;
    const hall: Hall = {
      code,
      deck,
      seats: new Map([[host.name, HOST_SEAT]]),
      present: [],
      learners: new Map(),
      match: new GameRunner({
        game: rules,
        setup: { ...setup, players: [host.name] },
        clock,
        show: (seat, view) => hall.present[seat]?.tell(view),
        finished: (results) => this.#finish(hall, results),
        crashed: (bug) => this.#close(hall, publicError(bug, reportBug).message),
      }),
    };
    const earlier = this.#byHost.get(host.name) ?? [];
    if (earlier[0] && earlier.length >= MAX_ROOMS_PER_HOST)
      this.#close(earlier[0], 'The host has closed the room.');
    this.#byHost.set(host.name, [...(this.#byHost.get(host.name) ?? []), hall]);
    this.#byCode.set(code, hall);
    this.#seat(host, hall, HOST_SEAT);
    welcome();
    hall.match.start();
  }

  /** Whoever has a seat gets it back, and needs no nickname. */
  join(player: Player, code: string, nickname: () => string, welcome: () => void): void {
    const hall = this.#byCode.get(code);
    if (!hall) throw new QuizzleError('unknown-room', `No room has the code ${quoted(code)}.`);
    let seat = hall.seats.get(player.name);
    if (seat === undefined) {
      if (hall.seats.has(player.name))
        throw new QuizzleError('refused', 'The host has removed you from that room.');
      seat = hall.match.join(nickname());
      hall.seats.set(player.name, seat);
      if (!player.isGuest) hall.learners.set(seat, player.name);
    }
    this.#seat(player, hall, seat);
    welcome();
    const last = hall.results?.[seat]?.view;
    if (last) player.tell(last);
    else hall.match.take({ kind: 'return', seat });
  }

  act(player: Player, action: RoomAction, done: () => void): void {
    const { hall, seat } = this.#placeOf(player);
    hall.match.act(seat, action, ({ removedSeat }) => {
      if (removedSeat !== undefined) this.#remove(hall, removedSeat);
      done();
    });
  }

  /** For good. A host who leaves can still come back by the code. */
  leave(player: Player): void {
    const { hall, seat } = this.#placeOf(player);
    this.#unseat(player);
    if (seat === HOST_SEAT) return;
    hall.seats.delete(player.name);
    hall.match.take({ kind: 'leave', seat });
  }

  dropped(player: Player): void {
    const place = this.#unseat(player);
    place?.hall.match.take({ kind: 'drop', seat: place.seat });
  }

  /** For an account that is banned or deleted, whose name may soon be another's. */
  expel(name: string): void {
    for (const hall of this.#byHost.get(name) ?? []) this.#close(hall, 'The host has left the server.');
    for (const { seats, learners } of this.#byCode.values()) {
      for (const [seat, learner] of learners) if (learner === name) learners.delete(seat);
      seats.delete(name);
    }
  }

  /** Ends every room as it stands, which gives each host the results. */
  stop(): void {
    this.#isStopped = true;
    for (const hall of this.#byCode.values()) {
      hall.match.take({ kind: 'stop' });
      hall.cancelRemoval?.();
    }
  }

  #placeOf(player: Player): { hall: Hall; seat: number } {
    const place = this.#byPlayer.get(player);
    if (!place) throw new QuizzleError('unknown-room', 'You are in no room.');
    return place;
  }

  #seat(player: Player, hall: Hall, seat: number): void {
    if (hall.present[seat] === player) return;
    this.dropped(player);
    this.#dismiss(hall, seat, 'You are in this room on another connection now.');
    hall.present[seat] = player;
    this.#byPlayer.set(player, { hall, seat });
  }

  #unseat(player: Player): { hall: Hall; seat: number } | undefined {
    const place = this.#byPlayer.get(player);
    if (place) place.hall.present[place.seat] = undefined;
    this.#byPlayer.delete(player);
    return place;
  }

  #dismiss({ code, present }: Hall, seat: number, message: string): void {
    const player = present[seat];
    player?.tell({ event: 'roomLeft', code, message });
    if (player) this.#unseat(player);
  }

  #remove(hall: Hall, seat: number): void {
    for (const [name, theirs] of hall.seats) if (theirs === seat) hall.seats.set(name, undefined);
    this.#dismiss(hall, seat, 'The host has removed you from the room.');
  }

  #finish(hall: Hall, results: RoomKinds['result'][]): void {
    const { store, clock, reportBug } = this.#options;
    hall.results = results;
    hall.cancelRemoval = clock.after(RESULTS_KEPT_MS, () => this.#close(hall));
    for (const [seat, name] of hall.learners) {
      const entry = { at: Math.round(clock.now()), deck: hall.deck, attempts: results[seat]?.attempts ?? [] };
      store.recordAnswers(name, entry).catch((error) => publicError(error, reportBug));
    }
  }

  #close(hall: Hall, message?: string): void {
    for (const [seat, player] of hall.present.entries()) {
      if (message) this.#dismiss(hall, seat, message);
      else if (player) this.#unseat(player);
    }
    hall.match.take({ kind: 'stop' });
    hall.cancelRemoval?.();
    this.#byCode.delete(hall.code);
    const [host = ''] = hall.seats.keys();
    const others = this.#byHost.get(host)?.filter((each) => each !== hall) ?? [];
    if (others.length > 0) this.#byHost.set(host, others);
    else this.#byHost.delete(host);
  }
}
