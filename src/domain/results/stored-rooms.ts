import { QuizzleError } from '../../protocol/errors.js';
import type { RoomListing } from '../../protocol/rooms.js';
import type { MatchSettings } from '../challenges/settings.js';
import { type IndexPage, OrderedIndex } from '../ordered-index.js';
import { type Records, type Table, tableIn, type UserData } from '../records.js';
import { RESULTS_AT_ONCE, type Results } from './results.js';

const MAX_STORED_ROOMS = 5000;

/** The class that a room is for. `day` is the date of the opening, on the teacher's calendar. */
export type RoomClass = { id: string; name: string; day: string };

/** What is fixed when a room opens. */
export type RoomTerms = Pick<
  StoredRoom,
  'code' | 'host' | 'settings' | 'openedAt' | 'forClass' | 'givesNicknames'
>;

export interface StoredRoom {
  code: string;
  host: string;
  settings: Omit<MatchSettings, 'map'>;
  openedAt: number;
  forClass?: RoomClass;
  /** The id under which its results are among that class's. */
  assignment?: string;
  givesNicknames?: boolean;
  phase: RoomListing['phase'];
  /** The ids of its results, the oldest first. */
  matches: string[];
  /** The accounts that the host has removed, whom the room's results leave out. */
  removed?: string[];
  /** How many took part in its latest match. */
  players: number;
}

/** Every room from its opening until its host deletes it. Who is in an open room is known only to the lobby. */
export class StoredRooms implements UserData {
  readonly #rooms: Table<StoredRoom>;
  readonly #byHost: Table<IndexPage>;
  readonly #results: Results;
  /** The codes of the rooms that have not ended, so that those which a crash left open can be found. */
  readonly open: OrderedIndex;

  constructor(records: Records, results: Results) {
    this.#rooms = tableIn(records, 'room');
    this.#byHost = tableIn(records, 'hosted');
    this.#results = results;
    this.open = new OrderedIndex(tableIn(records, 'open-rooms'), '');
  }

  /** The codes of a host's rooms, by the time of their opening. */
  hostedBy(host: string): OrderedIndex {
    return new OrderedIndex(this.#byHost, host);
  }

  find(code: string): StoredRoom | undefined {
    return this.#rooms.get(code);
  }

  /** Leaves out those that are not stored. */
  findAll(codes: string[]): StoredRoom[] {
    return this.#rooms.getAll(codes).filter((room) => room !== undefined);
  }

  add(room: StoredRoom): void {
    const hosted = this.hostedBy(room.host);
    if (hosted.size >= MAX_STORED_ROOMS)
      throw new QuizzleError('quota-exceeded', 'too-many-rooms', { most: MAX_STORED_ROOMS });
    hosted.add(room.openedAt, room.code);
    this.open.add(room.openedAt, room.code);
    this.#rooms.set(room.code, room);
  }

  update(room: StoredRoom, fields: Partial<StoredRoom>): void {
    const { code, openedAt } = room;
    const { phase = room.phase } = fields;
    if (room.phase !== 'ended' && phase === 'ended') this.open.remove(openedAt, code);
    // A node that was cut off, and taken for dead, has come back with its room.
    if (room.phase === 'ended' && phase !== 'ended') this.open.add(openedAt, code);
    this.#rooms.set(code, { ...room, ...fields });
  }

  /** Deletes a room, or a part of one with many matches. Returns whether the room is gone. */
  deletePart(room: StoredRoom): boolean {
    const matches = room.matches.slice(RESULTS_AT_ONCE);
    if (matches.length === 0) this.#delete(room);
    else {
      this.#results.releaseFromRoom(room.matches.slice(0, RESULTS_AT_ONCE));
      this.update(room, { matches });
    }
    return matches.length === 0;
  }

  forgetPart(user: string): boolean {
    const [room, another] = this.findAll(this.hostedBy(user).highest(2));
    if (!room || (!another && room.matches.length <= RESULTS_AT_ONCE)) return false;
    this.deletePart(room);
    return true;
  }

  #delete({ code, host, openedAt, matches, phase }: StoredRoom): void {
    this.#results.releaseFromRoom(matches);
    this.hostedBy(host).remove(openedAt, code);
    if (phase !== 'ended') this.open.remove(openedAt, code);
    this.#rooms.set(code, undefined);
  }

  forgetUser(user: string): void {
    for (const room of this.findAll(this.hostedBy(user).highest())) this.#delete(room);
  }
}
