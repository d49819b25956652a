import type { ErrorPayload, Explanation } from './errors.js';
import type { GameRoomView, Pause, Series } from './games.js';
import { shape } from './requests/declare.js';
import type { ClassRoom, RoomView } from './rooms.js';
import type { Card, Marked, MissedCard, PlayerResult, PlayerStatus, Report, Verdict } from './types.js';

const event = <Payload>(type: number) => ({ type, payload: shape<Payload>() });

/** The comment above each entry is its row in docs/protocol.md. */
export const EVENTS = {
  /** `{}`. Ten seconds have been silent, on a login that gave a `client`, or while a password waits to be checked. */
  heartbeat: event<object>(4),
  /** `{name}`. Someone added you: at once, and each time you go online until you `dismiss` it. */
  friendAdded: event<{ name: string }>(28),
  /**
   * `{name}`. A friendship has ended: either of you ended it or blocked the other, or their account was deleted.
   */
  friendRemoved: event<{ name: string }>(29),
  /** `{}`. An appeal was made or settled on a deck of yours, or one of yours was settled. */
  appealsChanged: event<object>(133),
  /** `{message, reason, params}`. Another connection took over. This one closes; do not reconnect. */
  replaced: event<Explanation>(14),
  /** `{name, online}`. A friend came or went, or someone just added you. */
  presence: event<{ name: string; online: boolean }>(27),
  /**
   * `{invitation, from, mode, classic?, deck, level?, strict?, words, seconds, rated, limited?, later?, expiresInMs}`. A friend
   * challenges you.
   */
  invitation: event<{
    invitation: string;
    from: string;
    mode: string;
    deck: string;
    words: number;
    seconds: number;
    expiresInMs: number;
    level?: number;
    strict?: true;
    rated: boolean;
    /** It is unrated because the two have reached the day's limit on points. */
    limited?: true;
    classic?: true;
    /** The challenger has played already. */
    later?: true;
  }>(31),
  /**
   * `{invitation}` and an [error](#errors). It can no longer be accepted: it ran out, the challenger left, or
   * the friendship ended.
   */
  invitationWithdrawn: event<{ invitation: string } & ErrorPayload>(34),
  /**
   * `{match, mode, classic?, players, seat?, words, seconds, remainingMs, elapsedMs, deck, level?, strict?, from, to,
   * letters, rated, limited?, series?, later?, earlier?}`. A match starts, or you come into one. `players` are names, `seat` is your
   * place among them, `words` is a count, `from` and `to` are languages.
   */
  matchStarted: event<{
    match: string;
    mode: string;
    players: string[];
    words: number;
    seconds: number;
    remainingMs: number;
    deck: string;
    from: string;
    to: string;
    rated: boolean;
    limited?: true;
    level?: number;
    strict?: true;
    letters: string;
    later?: true;
    /** The rival has played already. */
    earlier?: true;
    classic?: true;
    /** On the match's own clock. It is 0 unless you come in later. */
    elapsedMs: number;
    /** Yours, in `players`. Someone who is watching has none. */
    seat?: number;
    series?: Series;
  }>(40),
  /** `{match, index, word}`. It comes after the start and after each verdict; `index` counts from 0. */
  question: event<{ match: string; index: number; word: string }>(41),
  /** A [report](#reports). The result is on disk. */
  matchEnded: event<Report>(43),
  /**
   * `{match, seat, name, answered, points, status}`. The other player moved; `status` is `playing`, `finished`,
   * `away` or `left`.
   */
  progress: event<{
    match: string;
    seat: number;
    name: string;
    answered: number;
    points: number;
    status: PlayerStatus;
  }>(45),
  /**
   * `{match, later?}` and an [error](#errors). An accepted match cannot start, go on or be recorded, you were
   * removed from its room, or your challenge for later lapsed or was refused. No score moves.
   */
  matchCalledOff: event<{ match: string; later?: true } & ErrorPayload>(46),
  /** `{match, friend, players, missed, expiresInMs}`. Your turn of a challenge for later is on disk. */
  matchAdjourned: event<{
    match: string;
    friend: string;
    players: PlayerResult[];
    missed: MissedCard[];
    expiresInMs: number;
  }>(47),
  /** [A seat's view](#rooms). You joined a room, or what you see of it changed. */
  room: event<RoomView>(80),
  /** `{code, class, mode}`. A teacher has opened a room for a class in which you are a pupil. */
  classRoom: event<ClassRoom>(237),
  /**
   * `{code, message, reason, params}`. You were removed from the room with that code, it was closed, or another
   * connection took your seat.
   */
  roomLeft: event<{ code: string } & Explanation>(81),
  /**
   * `{code, mode, classic, host, players, mostPlayers, left, locked, isHost, match?}`. You joined a room for games, or
   * it changed. `match` is the running game.
   */
  gameRoom: event<GameRoomView>(93),
  /**
   * `{match, board}`. The [whole board](#boards) comes at the start, on a return, and after you fell behind.
   */
  board: event<{ match: string; board: object }>(94),
  /** `{match, change}`. A turn or a tick. Apply it to the latest board. */
  change: event<{ match: string; change: object }>(95),
  /**
   * `{match, state, asking, endsInMs, elapsedMs}`. Someone asks for a pause, or `state` became `paused`,
   * `resuming` or `running`.
   */
  paused: event<Pause>(96),
  /** `{match, index, word, answers, verdicts}`. A duel's watchers get it once nobody can answer that word. */
  reveal: event<{ match: string; index: number; verdicts: Verdict[] } & Card>(97),
};

export type EventName = keyof typeof EVENTS;
export type EventPayload<Name extends EventName> = (typeof EVENTS)[Name]['payload'];
export type ServerEvent<Name extends EventName = EventName> = {
  [Each in Name]: { event: Each } & EventPayload<Each>;
}[Name];

/** What a player saw, and when on the match's own clock. A `verdict` is the reply to what they typed. */
export type ReplayEvent = { atMs: number } & (
  | ServerEvent
  | ({ event: 'verdict'; text: string; move?: string } & Marked)
);
