import type { Cancel, Clock } from '../base/clock.js';
import type { Random } from '../base/random.js';
import { fold, quoted } from '../base/text.js';
import { modeNamed } from '../games/modes.js';
import { QuizzleError } from '../protocol/errors.js';
import type { RoomCommand } from '../protocol/rooms.js';
import type { Store } from '../storage/store.js';
import type { Dealer } from '../translate/dealer.js';
import type { Challenges } from './challenges.js';
import { newMatchId } from './codes.js';
import type { Matches } from './matches.js';
import { dealWords } from './plan.js';
import { propose, type Wishes } from './proposals.js';
import type { Player } from './session.js';
import type { Table } from './table.js';
import type { Watching } from './watching.js';

/** How long a room waits for a host who has lost their connection. */
export const HOST_AWAY_MS = 600_000;
/** Those who have lost their connection are forgotten past this many. */
const MAX_MEMBERS = 100;

interface Member {
  name: string;
  nickname: string;
  /** False for a host who only watches. */
  plays: boolean;
  /** While they are connected. */
  player?: Player;
}

interface GameRoom {
  code: string;
  wishes: Wishes;
  host: Member;
  /** By account's or guest's name, the host first. */
  members: Map<string, Member>;
  removed: Set<string>;
  isLocked: boolean;
  table?: Table;
  cancelClosing?: Cancel;
}

export interface GameRoomsOptions {
  store: Store;
  dealer: Dealer;
  matches: Matches;
  challenges: Challenges;
  watching: Watching;
  clock: Clock;
  random: Random;
}

/** Rooms in which people gather by a code to play one mode, game after game. A host has one at most. */
export class GameRooms {
  readonly #options: GameRoomsOptions;
  readonly #byCode = new Map<string, GameRoom>();
  readonly #byHost = new Map<string, GameRoom>();
  readonly #byPlayer = new Map<Player, GameRoom>();

  constructor(options: GameRoomsOptions) {
    this.#options = options;
  }

  get size(): number {
    return this.#byCode.size;
  }

  exists(code: string): boolean {
    return this.#byCode.has(code);
  }

  has(player: Player): boolean {
    return this.#byPlayer.has(player);
  }

  hasSeat({ name }: Player, code: string): boolean {
    return this.#byCode.get(code)?.members.has(name) === true;
  }

  /** `welcome` is called before the first view is sent. */
  open(player: Player, code: string, wishes: Wishes, plays: boolean, welcome: () => void): void {
    const { name } = player;
    const earlier = this.#byHost.get(name);
    if (earlier) this.#close(earlier, 'The host has closed the room.');
    const host = { name, nickname: name, plays };
    const room = {
      code,
      wishes,
      host,
      members: new Map([[name, host]]),
      removed: new Set<string>(),
      isLocked: false,
    };
    this.#byCode.set(code, room);
    this.#byHost.set(name, room);
    this.#enter(room, host, player, welcome);
  }

  /** A member who comes back needs no nickname. */
  join(player: Player, code: string, nickname: () => string, welcome: () => void): void {
    const room = this.#byCode.get(code) as GameRoom;
    const known = room.members.get(player.name);
    const hasPlace = known && (known.player || known === room.host || this.#isSeated(room, known));
    if (room.removed.has(player.name))
      throw new QuizzleError('refused', 'The host has removed you from that room.');
    if (!known && room.isLocked) throw new QuizzleError('refused', 'The host has locked the room.');
    if (!hasPlace && this.#playersIn(room).length >= modeNamed(room.wishes.mode).mostPlayers)
      throw new QuizzleError('busy', 'The room is full.');
    this.#enter(room, known ?? this.#enrol(room, player.name, nickname()), player, welcome);
  }

  async run(player: Player, command: RoomCommand, nickname = ''): Promise<void> {
    const room = this.#roomOf(player);
    if (player !== room.host.player) throw new QuizzleError('invalid-request', 'Only the host can do that.');
    if (command === 'next') return this.#startGame(room);
    if (command === 'end')
      return room.table ? room.table.stop() : this.#close(room, 'The host has closed the room.');
    if (command === 'lock' || command === 'unlock') room.isLocked = command === 'lock';
    else if (command === 'remove') {
      const member = [...room.members.values()].find(
        (each) => each !== room.host && fold(each.nickname) === fold(nickname),
      );
      if (!member)
        throw new QuizzleError('unknown-user', `Nobody in the room is called ${quoted(nickname)}.`);
      room.removed.add(member.name);
      this.#strike(room, member, 'The host has removed you from the room.');
    } else
      throw new QuizzleError(
        'invalid-request',
        `"${command}" is for a quiz. A game pauses when its players agree.`,
      );
    this.#show(room);
  }

  /** For good. The room goes with its host, though a running game is played out. */
  leave(player: Player): void {
    const room = this.#roomOf(player);
    this.#strike(room, room.members.get(player.name) as Member);
    if (player.name === room.host.name) this.#close(room, 'The host has closed the room.');
    else this.#show(room);
  }

  dropped(player: Player): void {
    const room = this.#byPlayer.get(player);
    if (!room) return;
    this.#disconnect(room, room.members.get(player.name) as Member);
    if (player.name === room.host.name)
      room.cancelClosing = this.#options.clock.after(HOST_AWAY_MS, () =>
        this.#close(room, 'The host has gone.'),
      );
    this.#show(room);
  }

  /** For an account that is banned or deleted, whose name may soon be another's. */
  expel(name: string): void {
    const hosted = this.#byHost.get(name);
    if (hosted) this.#close(hosted, 'The host has left the server.');
    for (const { members } of this.#byCode.values()) members.delete(name);
  }

  stop(): void {
    for (const room of this.#byCode.values()) this.#close(room);
  }

  #roomOf(player: Player): GameRoom {
    const room = this.#byPlayer.get(player);
    if (!room) throw new QuizzleError('unknown-room', 'You are in no room.');
    return room;
  }

  #isSeated({ table }: GameRoom, { name }: Member): boolean {
    return table !== undefined && this.#options.matches.tableOf(name) === table;
  }

  /** A place is kept for the host, and for whoever has dropped out of the running game. */
  #playersIn(room: GameRoom): Member[] {
    return [...room.members.values()].filter(
      (each) => each.plays && (each.player || each === room.host || this.#isSeated(room, each)),
    );
  }

  #enrol(room: GameRoom, name: string, nickname: string): Member {
    const present = [room.host, ...this.#playersIn(room)];
    if (present.some((each) => fold(each.nickname) === fold(nickname)))
      throw new QuizzleError('name-taken', `Someone in the room is called ${nickname} already.`);
    for (const each of room.members.values()) {
      const isInTheWay = fold(each.nickname) === fold(nickname) || room.members.size >= MAX_MEMBERS;
      if (isInTheWay && !present.includes(each)) room.members.delete(each.name);
    }
    const member = { name, nickname, plays: true };
    room.members.set(name, member);
    return member;
  }

  #enter(room: GameRoom, member: Member, player: Player, welcome: () => void): void {
    const { matches, challenges, watching } = this.#options;
    const isBack = member.player === player;
    if (!isBack) this.dropped(player);
    if (member === room.host) room.cancelClosing?.();
    member.player = player;
    this.#byPlayer.set(player, room);
    welcome();
    this.#show(room);
    const { table } = room;
    if (!table || table.isOver || isBack || challenges.isBusy(member.name)) return;
    try {
      if (member.plays && !table.people.includes(member.name)) {
        matches.admit(table, player, member.nickname);
        return;
      }
    } catch (error) {
      // This game has no room for them, so they watch it and play in the next.
      if (!(error instanceof QuizzleError)) throw error;
    }
    watching.start(player, table);
  }

  async #startGame(room: GameRoom): Promise<void> {
    const { store, matches, challenges, watching } = this.#options;
    const ready = () => {
      if (room.table) throw new QuizzleError('busy', 'A game is running.');
      const free = this.#playersIn(room).filter(({ name, player }) => player && !challenges.isBusy(name));
      if (free.length < 2 || !this.#byCode.has(room.code))
        throw new QuizzleError('refused', 'A game needs at least two players.');
      return free;
    };
    ready();
    const draw = await store.drawForAnyone(propose(this.#options, room.host.name, room.wishes));
    const words = await dealWords(this.#options, draw, () => this.#byCode.has(room.code));
    const players = ready();
    const ended = () => {
      room.table = undefined;
      this.#show(room);
    };
    room.table = matches.start({
      match: newMatchId(),
      terms: draw.terms,
      people: players.map(({ name }) => name),
      room: { nicknames: players.map(({ nickname }) => nickname), ended },
      ...words,
    });
    this.#show(room);
    if (!room.host.plays && room.host.player) watching.start(room.host.player, room.table);
  }

  #strike(room: GameRoom, member: Member, message?: string): void {
    const { matches, watching } = this.#options;
    if (member.player) watching.stop(member.player);
    // They see no more of the game, and should not be left to wait for its end.
    if (message && room.table)
      member.player?.tell({ event: 'matchCalledOff', match: room.table.id, code: 'refused', message });
    this.#disconnect(room, member, message);
    room.members.delete(member.name);
    if (room.table && this.#isSeated(room, member)) matches.resign(member.name, room.table);
  }

  #disconnect({ code }: GameRoom, member: Member, message?: string): void {
    if (message) member.player?.tell({ event: 'roomLeft', code, message });
    if (member.player) this.#byPlayer.delete(member.player);
    member.player = undefined;
  }

  #close(room: GameRoom, message?: string): void {
    for (const member of room.members.values()) this.#disconnect(room, member, message);
    room.cancelClosing?.();
    this.#byCode.delete(room.code);
    this.#byHost.delete(room.host.name);
  }

  #show(room: GameRoom): void {
    const { code, wishes, host, isLocked, table } = room;
    const view = {
      event: 'gameRoom' as const,
      code,
      mode: wishes.mode,
      classic: wishes.classic,
      host: host.nickname,
      players: this.#playersIn(room).map(({ nickname }) => nickname),
      mostPlayers: modeNamed(wishes.mode).mostPlayers,
      locked: isLocked,
      match: table?.id,
    };
    for (const member of room.members.values()) member.player?.tell({ ...view, isHost: member === host });
  }
}
