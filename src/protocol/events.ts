import type { ErrorPayload, Explanation } from './errors.js';
import type { GameRoomView, Pause, Series } from './games.js';
import { shape } from './requests/declare.js';
import type { RoomView } from './rooms.js';
import type { Card, Marked, MissedCard, PlayerResult, PlayerStatus, Report, Verdict } from './types.js';

const event = <Payload>(type: number) => ({ type, payload: shape<Payload>() });

export const EVENTS = {
  heartbeat: event<object>(4),
  friendAdded: event<{ name: string }>(28),
  friendRemoved: event<{ name: string }>(29),
  replaced: event<Explanation>(14),
  presence: event<{ name: string; online: boolean }>(27),
  invitation: event<{
    invitation: string;
    from: string;
    mode: string;
    deck: string;
    words: number;
    seconds: number;
    expiresInMs: number;
    level?: number;
    rated: boolean;
    classic?: true;
    /** The challenger has played already. */
    later?: true;
  }>(31),
  invitationWithdrawn: event<{ invitation: string } & ErrorPayload>(34),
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
    level?: number;
    letters: string;
    later?: true;
    classic?: true;
    /** On the match's own clock. It is 0 unless you come in later. */
    elapsedMs: number;
    /** Yours, in `players`. Someone who is watching has none. */
    seat?: number;
    series?: Series;
  }>(40),
  question: event<{ match: string; index: number; word: string }>(41),
  matchEnded: event<Report>(43),
  progress: event<{
    match: string;
    seat: number;
    name: string;
    answered: number;
    points: number;
    status: PlayerStatus;
  }>(45),
  matchCalledOff: event<{ match: string; later?: true } & ErrorPayload>(46),
  matchAdjourned: event<{
    match: string;
    friend: string;
    players: PlayerResult[];
    missed: MissedCard[];
    expiresInMs: number;
  }>(47),
  room: event<RoomView>(80),
  roomLeft: event<{ code: string } & Explanation>(81),
  gameRoom: event<GameRoomView>(93),
  board: event<{ match: string; board: object }>(94),
  change: event<{ match: string; change: object }>(95),
  paused: event<Pause>(96),
  reveal: event<{ match: string; index: number; verdicts: Verdict[] } & Card>(97),
};

export type EventName = keyof typeof EVENTS;
export type EventPayload<Name extends EventName> = (typeof EVENTS)[Name]['payload'];
export type ServerEvent<Name extends EventName = EventName> = {
  [Each in Name]: { event: Each } & EventPayload<Each>;
}[Name];

/** What a player saw, and when on the match's own clock. A `verdict` is the reply to what they typed. */
export type ReplayEvent = { atMs: number } & (ServerEvent | ({ event: 'verdict'; text: string } & Marked));
