import type { MatchSettings } from '../../domain/challenges/settings.js';
import type { RoomClass } from '../../domain/results/stored-rooms.js';
import { modeNamed } from '../../games/modes.js';
import { quiz } from '../../games/quiz/mode.js';
import { modeTitle } from '../../games/titles.js';
import { explanation, publicError, QuizzleError, shuttingDown } from '../../protocol/errors.js';
import type { CheckedRequest } from '../../protocol/messages.js';
import { QUIZ_MODE, ROOM_CODE_LENGTH } from '../../protocol/rooms.js';
import { randomCode } from '../codes.js';
import { drawRequestFor, wordsFor } from '../match-request.js';
import type { Player } from '../player.js';
import { GamesActivity, type RoomServices } from './games.js';
import { QuizActivity } from './quiz.js';
import { type Member, Room } from './room.js';

/** The rooms by their codes, until they are stored as ended. A connection is in one at most. */
export class Rooms {
  isStopped = false;
  readonly #services: RoomServices;
  readonly #byCode = new Map<string, Room>();
  readonly #joined = new WeakMap<Player, Room>();

  constructor(services: RoomServices) {
    this.#services = services;
  }

  get size(): number {
    return this.#byCode.size;
  }

  find(code: string): Room | undefined {
    return this.#byCode.get(code);
  }

  has(player: Player): boolean {
    return this.#joined.get(player)?.memberOn(player) !== undefined;
  }

  /** The settings of the quizzes that they are playing. */
  quizzesOf(account: string): MatchSettings[] {
    return [...this.#byCode.values()].flatMap(({ activity, stored }) =>
      activity instanceof QuizActivity && activity.isPlaying(account) ? stored.settings : [],
    );
  }

  /** The settings of the rooms to which they are connected. */
  settingsOf(account: string): MatchSettings[] {
    return [...this.#byCode.values()].flatMap(({ members, stored }) =>
      members.get(account)?.player ? stored.settings : [],
    );
  }

  /** Throws if they are in no room. */
  placeOf(player: Player): { room: Room; member: Member } {
    const room = this.#joined.get(player);
    const member = room?.memberOn(player);
    if (!room || !member) throw new QuizzleError('unknown-room', 'not-in-room');
    return { room, member };
  }

  /** Resolves once the room is stored, or to nothing if it is no longer wanted. A host's oldest room makes way at the limit. */
  async open(
    host: string,
    { mode = QUIZ_MODE, choices, failedIn, nicknames, ...fields }: CheckedRequest<'openRoom'>,
    forClass: RoomClass | undefined,
    isWanted: () => boolean,
  ): Promise<Room | undefined> {
    const services = this.#services;
    const request = { ...fields, mode };
    const isQuiz = mode === QUIZ_MODE;
    const rules = isQuiz ? { ...quiz, offersChoices: choices || undefined } : modeNamed(mode);
    if (rules.mostPlayers === 2)
      throw new QuizzleError('invalid-request', 'mode-needs-no-room', { title: modeTitle(mode) });
    if (failedIn && !isQuiz) throw new QuizzleError('invalid-request', 'failed-words-need-quiz');
    // Games draw their own words, but a deck that will not do is refused now, not when everyone has gathered.
    const wanted = drawRequestFor(services, host, request, rules);
    const draw = await (failedIn
      ? services.store.drawFailed(wanted, failedIn)
      : services.store.drawForAnyone(wanted));
    const words = await wordsFor(services, draw, isWanted);
    if (!isWanted()) return undefined;
    const stored = {
      code: '',
      host,
      settings: { ...draw.settings, map: undefined },
      openedAt: services.date(),
      forClass,
      givesNicknames: nicknames || undefined,
    };
    do stored.code = randomCode(ROOM_CODE_LENGTH);
    while (!(await services.store.addRoom(stored)));

    const room = new Room(
      services,
      stored,
      (opened) =>
        isQuiz
          ? new QuizActivity(services, opened, draw.settings, words)
          : new GamesActivity(services, opened, request),
      () => this.#byCode.delete(stored.code),
    );
    if (this.isStopped || !isWanted()) {
      room.close();
      throw shuttingDown();
    }
    const earlier = this.#hostedBy(host).filter(
      ({ activity }) => activity.constructor === room.activity.constructor,
    );
    if (earlier.length >= room.activity.roomsPerHost) earlier[0]?.close(explanation('host-closed-room'));
    this.#byCode.set(stored.code, room);
    return room;
  }

  /** A refusal throws, and leaves the player in any room that they were in. */
  join(room: Room, player: Player, nickname: () => string, welcome: () => void): void {
    room.join(player, nickname, () => {
      if (this.#joined.get(player) !== room) this.dropped(player);
      this.#joined.set(player, room);
      welcome();
    });
  }

  dropped(player: Player): void {
    const room = this.#joined.get(player);
    const member = room?.memberOn(player);
    if (member) room?.dropped(member);
  }

  /** A banned or deleted user's rooms close. A deleted one also leaves the others', since their name may soon be another's. */
  expel(user: string, isDeleted: boolean): void {
    for (const room of this.#hostedBy(user)) room.close(explanation('host-left-server'));
    for (const room of this.#byCode.values()) {
      const member = room.members.get(user);
      if (room.isClosed) continue;
      if (member && isDeleted) room.leave(member, explanation('account-deleted'));
      else if (member) room.dropped(member);
    }
  }

  suspendAll(): void {
    for (const { activity } of this.#byCode.values()) activity.suspend?.();
  }

  /** Ends every room as it stands, which gives each quiz's host the results. */
  async closeAll(): Promise<void> {
    await Promise.all(Array.from(this.#byCode.values(), (room) => room.close()));
  }

  /** Ends the rooms that a crash left open in the store, each quiz as of its last closed word. */
  async endOrphans(
    isOpenElsewhere: (code: string) => boolean | Promise<boolean> = () => false,
  ): Promise<void> {
    const { store, reportBug } = this.#services;
    const skip = (error: unknown) => void publicError(error, reportBug);
    const end = async (code: string) => {
      if (!(await isOpenElsewhere(code)) && !this.#byCode.has(code)) await store.endRoom(code, null);
    };
    const codes = (await store.openRoomCodes().catch(skip)) ?? [];
    await Promise.all(codes.map((code) => end(code).catch(skip)));
  }

  #hostedBy(user: string): Room[] {
    return [...this.#byCode.values()].filter(({ host, isClosed }) => host.account === user && !isClosed);
  }
}
