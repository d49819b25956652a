import type { Cancel } from '../../base/clock.js';
import { excerpt, fold } from '../../base/text.js';
import type { MatchResult } from '../../domain/results/result.js';
import type { RoomTerms, StoredRoom } from '../../domain/results/stored-rooms.js';
import { type Explanation, explanation, publicError, QuizzleError } from '../../protocol/errors.js';
import type { ServerEvent } from '../../protocol/messages.js';
import type { CommandTarget, RoomCommand } from '../../protocol/rooms.js';
import type { Timers } from '../../protocol/timers.js';
import { WorkerCrashed } from '../../workers/job-client.js';
import { newLinkKey } from '../codes.js';
import type { Player } from '../player.js';
import type { PlayServices } from '../services.js';

const RETRY_SAVING_MS = 5000;
/** Past this many, members who are away, hold no place and have not played are forgotten. */
const REMEMBERED_MEMBERS = 100;

export interface Member {
  /** A user's or guest's name. */
  account: string;
  nickname: string;
  /** The nickname, folded. */
  key: string;
  /** They are in the room's results, so their nickname stays theirs even if they leave. */
  hasPlayed?: boolean;
  /** Set while they are connected. */
  player?: Player;
}

/** What a room's members do together: a quiz, or game after game of one mode. */
export interface Activity {
  /** How many rooms of this kind a host can have open. */
  readonly roomsPerHost: number;
  /** Resolves when the latest change to the results is on disk. */
  readonly saving?: Promise<void>;
  readonly timer?: Timers['quiz'];
  /** Whether a member keeps their place, although they may be away. */
  holdsPlace(member: Member): boolean;
  /** Gives a place to a member who holds none, or throws if there is none. */
  admit(member: Member, player: Player): void;
  connected(member: Member, player: Player): void;
  disconnected(member: Member): void;
  /** `player` is the connection that they had. With a `removal` they did not leave by their own choice. */
  left(member: Member, player: Player | undefined, removal?: Explanation): void;
  answer(member: Member, index: number, text: string, accepted: () => void): void;
  run(
    command: Exclude<RoomCommand, 'lock' | 'unlock' | 'remove'>,
    target: CommandTarget,
  ): void | Promise<void>;
  lockChanged(): void;
  /** The room is closing, because of its host or else because the server stops. */
  stop(byHost?: true): void;
  /** The store is away, so players cannot reach the room. */
  suspend?(): void;
  /** What a member is shown of a room that has ended, while the store does not have that. */
  unsavedView?(account: string): ServerEvent<'room'> | undefined;
}

/** The people who have gathered under one code: who may come in, under which nickname, and on which connection. */
export class Room {
  readonly stored: RoomTerms;
  readonly host: Member;
  /** By account, the host first. */
  readonly members = new Map<string, Member>();
  readonly activity: Activity;
  readonly linkKey = newLinkKey();
  isLocked = false;
  isClosed = false;
  readonly #services: PlayServices;
  readonly #onStored: () => void;
  /** The folded nickname of each removed account. */
  readonly #removed = new Map<string, string>();
  #result: MatchResult | undefined;
  #storing: Promise<boolean> | undefined;
  #cancelRetry: Cancel | undefined;

  constructor(
    services: PlayServices,
    stored: Room['stored'],
    activityFor: (room: Room) => Activity,
    onStored: () => void,
  ) {
    this.stored = stored;
    this.host = { account: stored.host, nickname: stored.host, key: fold(stored.host) };
    this.members.set(stored.host, this.host);
    this.#services = services;
    this.#onStored = onStored;
    this.activity = activityFor(this);
  }

  /** The member who is connected through this login, if any. */
  memberOn(player: Player): Member | undefined {
    const member = this.members.get(player.name);
    return member?.player === player ? member : undefined;
  }

  /** A member who comes back needs no nickname. A refusal throws; otherwise `welcome` is called before any event is sent. */
  join(player: Player, nickname: () => string, welcome: () => void): void {
    const known = this.members.get(player.name);
    if (this.#removed.has(player.name)) throw new QuizzleError('refused', 'removed-from-room');
    if (!known && this.isLocked) throw new QuizzleError('refused', 'room-locked');
    const member = known ?? this.#newMember(player.name, nickname());
    if (!known || !this.#holdsPlace(member)) this.activity.admit(member, player);
    this.members.set(member.account, member);
    if (member.player !== player) this.#disconnect(member, explanation('room-on-other-connection'));
    member.player = player;
    welcome();
    this.activity.connected(member, player);
  }

  dropped(member: Member): void {
    this.#disconnect(member);
    this.activity.disconnected(member);
  }

  leave(member: Member, removal?: Explanation): void {
    const { player } = member;
    member.player = undefined;
    if (removal) member.hasPlayed = false;
    this.activity.left(member, player, removal);
    if (removal) player?.tell({ event: 'roomLeft', code: this.stored.code, ...removal });
    if (removal || !(member.hasPlayed || this.#holdsPlace(member))) this.members.delete(member.account);
  }

  /** `nickname` is for `remove`. Resolves when the command has taken effect. */
  async run(member: Member, command: RoomCommand, nickname = '', target: CommandTarget = {}): Promise<void> {
    if (member !== this.host) throw new QuizzleError('invalid-request', 'host-only');
    if (command === 'lock' || command === 'unlock') {
      this.isLocked = command === 'lock';
      this.activity.lockChanged();
    } else if (command === 'remove') {
      const removed = [...this.members.values()].find(
        (each) => each !== member && each.key === fold(nickname),
      );
      // A removal that is sent twice has nothing left to do.
      if (!removed && [...this.#removed.values()].includes(fold(nickname))) return;
      if (!removed)
        throw new QuizzleError('unknown-user', 'nobody-in-room-called', { nickname: excerpt(nickname) });
      this.#removed.set(removed.account, removed.key);
      this.leave(removed, explanation('removed-by-host'));
    } else await this.activity.run(command, target);
    await this.activity.saving;
  }

  /** Keeps the host's list of rooms up to date. If that fails, the list is behind until the next change. */
  notePhase(phase: StoredRoom['phase']): void {
    const { store, reportBug } = this.#services;
    if (!this.isClosed)
      store.setRoomPhase(this.stored.code, phase).catch((error) => publicError(error, reportBug));
  }

  /** Ends the room early. With a `reason`, the members are sent away first; without one, the server is stopping. */
  close(reason?: Explanation): Promise<boolean> {
    for (const member of reason ? this.members.values() : []) this.#disconnect(member, reason);
    if (!this.isClosed) this.activity.stop(reason && true);
    return this.storeAsEnded();
  }

  /**
   * Lets the members go, and stores the room as ended, with a quiz's `result`. Resolves to whether that worked. If it
   * did not, it is tried again every few seconds, and at each further call.
   */
  storeAsEnded(result = this.#result): Promise<boolean> {
    const { store, clock, reportBug } = this.#services;
    for (const member of this.members.values()) this.#disconnect(member);
    this.isClosed = true;
    this.#result = result;
    this.#cancelRetry?.();
    this.#storing ??= store.endRoom(this.stored.code, result ?? null).then(
      () => {
        this.#onStored();
        return true;
      },
      (error) => {
        this.#storing = undefined;
        if (error instanceof WorkerCrashed || publicError(error, reportBug).code === 'storage-failed')
          this.#cancelRetry = clock.after(RETRY_SAVING_MS, () => this.storeAsEnded());
        return false;
      },
    );
    return this.#storing;
  }

  #holdsPlace(member: Member): boolean {
    return member === this.host || this.activity.holdsPlace(member);
  }

  #newMember(account: string, nickname: string): Member {
    const key = fold(nickname);
    for (const other of this.members.values()) {
      if (other.key !== key && (other.player || this.members.size < REMEMBERED_MEMBERS)) continue;
      if (!other.hasPlayed && !this.#holdsPlace(other)) this.members.delete(other.account);
      else if (other.key === key) throw new QuizzleError('name-taken', 'nickname-taken', { nickname });
    }
    return { account, nickname, key };
  }

  #disconnect(member: Member, reason?: Explanation): void {
    if (reason) member.player?.tell({ event: 'roomLeft', code: this.stored.code, ...reason });
    member.player = undefined;
  }
}
