import * as v from 'valibot';
import type { ErrorPayload } from './errors.js';
import {
  DEFAULT_MODE,
  type GameRoomView,
  MAX_MAP_LENGTH,
  type ModeSummary,
  type Pause,
  type Series,
} from './games.js';
import { MAX_ROOM_SECONDS, ROOM_COMMANDS, type RoomView } from './rooms.js';

export const OK = 1;
export const ERROR = 2;
/** A piece of a tunnel's stream. It travels only in a datagram. */
export const SEGMENT = 5;

/** The space keeps it from ever being a user's name. */
export const BOT_NAME = 'Quizzle Bot';
export const INVITATION_MS = 10_000;
export const DEFAULT_WORDS = 7;
export const MAX_WORDS = 50;
export const DEFAULT_SECONDS = 60;
export const MAX_SECONDS = 3600;
export const MAX_ANSWER_LENGTH = 1000;
export const DECK_PAGE = 5000;
export const MAX_CARDS = 50_000;
export const MAX_DECK_BYTES = 10_000_000;
export const MAX_LEVEL = 3;
export const MAX_CHECKS = 200;
export const MAX_TRANSLATIONS = 20;
export const DEFAULT_PRACTICE_WORDS = 20;
export const MAX_PRACTICE_WORDS = 500;
export const DEFAULT_HISTORY = 20;
export const MAX_HISTORY = 1000;
export const LANGUAGE_CODE = /^[a-z]{2,3}(?:[-_][a-zA-Z\d]{2,8}){0,3}$/;

export type Empty = Record<string, never>;
export type Verdict = 'right' | 'wrong' | 'skipped';
/** `spelling` comes with an answer whose accents or slip were forgiven. */
export type Judgement = { verdict: Verdict; spelling?: string };
export type Marked = Judgement & { answers: string[]; points: number };
export type PlayerStatus = 'playing' | 'away' | 'finished' | 'left';
export type Login = {
  name: string;
  token: string;
  udp: { channel: string; key: string };
  onlineElsewhere: boolean;
  /** The match that the user is in. */
  match?: string;
};
export type Card = { word: string; answers: string[] };
/** `typed` is the wrong answer, unless the word was skipped or not reached. */
export type MissedCard = Card & { typed?: string };
export type DeckSummary = {
  deck: string;
  from: string;
  to: string;
  entries: number;
  levels?: number;
  /** On a deck of your own that you share. */
  code?: string;
};
export type Outcome = 'won' | 'lost' | 'draw';
export type RankingRow = { name: string; score: number };
export type Appeal = { id: number; deck: string; word: string; answer: string; players: string[] };
export type Exercise = {
  deck: string;
  from: string;
  to: string;
  letters: string;
  word: string;
  isNew: boolean;
};
export type Stats = {
  seen: number;
  known: number;
  due: number;
  days: { date: string; answered: number; right: number }[];
  weakest: { deck: string; word: string; answers: string[]; right: number; wrong: number }[];
};
export type PastMatch = {
  match: string;
  endedAt: string;
  mode: string;
  /** Empty for a classic game. */
  deck: string;
  rated: boolean;
  outcome: Outcome;
  players: PlayerResult[];
};
export type UserSummary = { name: string; score: number; friends: number; banned: boolean };
export type WaitingMatch = { match: string; from: string; to: string; deck: string; expiresInMs: number };
export type PlayerResult = { name: string; points: number; right: number; wrong: number; unanswered: number };

const text = (max = 200) =>
  v.pipe(v.string('must be a string'), v.maxLength(max, `must be at most ${max} characters long`));
const yesOrNo = v.boolean('must be true or false');
const flag = (fallback: boolean) => v.optional(yesOrNo, fallback);
const whole = (min: number, max: number) => {
  const rule = `must be a whole number from ${min} to ${max}`;
  return v.pipe(v.number(rule), v.integer(rule), v.minValue(min, rule), v.maxValue(max, rule));
};
const password = v.pipe(text(1024), v.nonEmpty('must not be empty'));
const device = v.optional(text());
/** A client that gives itself an id also promises to answer each `heartbeat`. */
const client = v.optional(text(64));
const language = v.pipe(text(), v.regex(LANGUAGE_CODE, 'must be a language code such as it, en or pt-BR'));
const level = v.optional(whole(1, MAX_LEVEL));
const offset = v.optional(whole(0, 2 ** 31), 0);
const list = <Item extends v.GenericSchema>(item: Item, max = MAX_CARDS) =>
  v.pipe(v.array(item, 'must be a list'), v.maxLength(max, `must have at most ${max} items`));
const record = <Fields extends v.ObjectEntries>(fields: Fields) =>
  v.object(fields, 'is missing or malformed');
const turn = whole(0, 2 ** 31);
const terms = {
  deck: v.optional(text()),
  level,
  words: v.optional(whole(1, MAX_WORDS)),
  seconds: v.optional(whole(1, MAX_SECONDS)),
  mode: v.optional(text(), DEFAULT_MODE),
  classic: flag(false),
  map: v.optional(text(MAX_MAP_LENGTH)),
};

/** Carries a payload's type in the tables below; nothing exists at run time. */
const shape = <T>() => undefined as T;

const request = <Fields extends v.ObjectEntries, Reply>(type: number, fields: Fields, reply: Reply) => ({
  type,
  schema: v.object(fields, 'is missing'),
  reply,
});
const event = <Payload>(type: number) => ({ type, payload: shape<Payload>() });

export const REQUESTS = {
  ping: request(3, {}, shape<Empty>()),
  register: request(10, { name: text(), password }, shape<{ name: string }>()),
  login: request(
    11,
    { name: text(), password, online: flag(true), takeOver: flag(false), device, client },
    shape<Login & { device: string }>(),
  ),
  resume: request(
    12,
    { token: text(1024), online: flag(true), client, reconnect: flag(false), match: v.optional(text()) },
    shape<Login>(),
  ),
  logout: request(13, {}, shape<Empty>()),
  changePassword: request(
    15,
    { password, newPassword: password, device },
    shape<{ token: string; device: string }>(),
  ),
  deleteAccount: request(16, { password, device }, shape<Empty>()),
  guest: request(
    17,
    { token: v.optional(text()), client, reconnect: flag(false), match: v.optional(text()) },
    shape<Login>(),
  ),
  addFriend: request(20, { name: text() }, shape<Empty>()),
  removeFriend: request(21, { name: text() }, shape<Empty>()),
  friends: request(22, {}, shape<{ friends: { name: string; online: boolean }[] }>()),
  score: request(23, {}, shape<{ score: number }>()),
  ranking: request(
    24,
    { all: flag(false) },
    shape<{ ranking: RankingRow[]; you?: RankingRow & { place: number }; players?: number }>(),
  ),
  decks: request(25, {}, shape<{ decks: DeckSummary[] }>()),
  deck: request(26, { deck: text(), offset, level }, shape<{ entries: Card[]; total: number }>()),
  block: request(35, { name: text() }, shape<Empty>()),
  unblock: request(36, { name: text() }, shape<Empty>()),
  blocked: request(37, {}, shape<{ blocked: string[] }>()),
  challenge: request(
    30,
    { name: v.optional(text()), bot: flag(false), later: flag(false), ...terms },
    shape<{ match: string }>(),
  ),
  respond: request(32, { invitation: text(), accept: yesOrNo }, shape<Empty>()),
  udpHello: request(33, {}, shape<Empty>()),
  answer: request(42, { match: text(), index: turn, text: text(MAX_ANSWER_LENGTH) }, shape<Marked>()),
  resign: request(44, { match: text() }, shape<Empty>()),
  dismiss: request(48, { match: v.optional(text()), friend: v.optional(text()) }, shape<Empty>()),
  importDeck: request(
    50,
    {
      deck: text(),
      from: language,
      to: language,
      entries: list(record({ word: text(), answers: list(text()) })),
      offset,
      more: flag(false),
      replace: flag(false),
    },
    shape<{ deck: string; entries: number }>(),
  ),
  deleteDeck: request(51, { deck: text() }, shape<Empty>()),
  shareDeck: request(52, { deck: text(), stop: flag(false) }, shape<{ deck: string; code?: string }>()),
  addDeck: request(53, { code: text() }, shape<DeckSummary>()),
  check: request(
    54,
    {
      deck: text(),
      answers: list(record({ word: text(MAX_ANSWER_LENGTH), text: text(MAX_ANSWER_LENGTH) }), MAX_CHECKS),
    },
    shape<{ verdicts: { word: string; verdict: 'right' | 'wrong' | 'unknown-word' }[] }>(),
  ),
  translate: request(
    55,
    { from: language, to: language, words: list(text(150), MAX_TRANSLATIONS) },
    shape<{ entries: Card[] }>(),
  ),
  appeal: request(56, { word: text() }, shape<{ deck: string; word: string; answer: string }>()),
  appeals: request(57, { accepted: flag(false) }, shape<{ appeals: Appeal[] }>()),
  settleAppeals: request(
    58,
    { ids: list(whole(1, 2 ** 31)), accept: yesOrNo },
    shape<{ appeals: Appeal[] }>(),
  ),
  practice: request(
    60,
    {
      deck: v.optional(text()),
      level,
      words: v.optional(whole(1, MAX_PRACTICE_WORDS), DEFAULT_PRACTICE_WORDS),
    },
    shape<{ exercises: Exercise[]; due: number }>(),
  ),
  review: request(
    61,
    { deck: text(), word: text(), text: text(MAX_ANSWER_LENGTH) },
    shape<Judgement & { answers: string[]; dueInMs: number }>(),
  ),
  stats: request(62, { utcOffsetMinutes: v.optional(whole(-1440, 1440), 0) }, shape<Stats>()),
  history: request(
    63,
    { limit: v.optional(whole(1, MAX_HISTORY), DEFAULT_HISTORY), offset },
    shape<{ matches: PastMatch[]; total: number; waiting: WaitingMatch[] }>(),
  ),
  openRoom: request(
    64,
    {
      ...terms,
      seconds: v.optional(whole(1, MAX_ROOM_SECONDS)),
      mode: v.optional(text()),
      choices: flag(false),
      hostPlays: flag(true),
    },
    shape<{ code: string; link: string }>(),
  ),
  joinRoom: request(
    65,
    { code: text(), nickname: v.optional(text()) },
    shape<{ code: string; link: string }>(),
  ),
  answerInRoom: request(
    66,
    { index: whole(0, MAX_WORDS - 1), text: text(MAX_ANSWER_LENGTH) },
    shape<Empty>(),
  ),
  runRoom: request(
    67,
    {
      command: v.picklist(ROOM_COMMANDS, `must be one of ${ROOM_COMMANDS.join(', ')}`),
      name: v.optional(text()),
    },
    shape<Empty>(),
  ),
  leaveRoom: request(68, {}, shape<Empty>()),
  modes: request(82, {}, shape<{ modes: ModeSummary[] }>()),
  quick: request(83, terms, shape<{ match: string }>()),
  cancelQuick: request(84, {}, shape<Empty>()),
  rematch: request(85, {}, shape<{ match: string }>()),
  move: request(
    86,
    { match: text(), move: text(), index: v.optional(turn), text: v.optional(text(MAX_ANSWER_LENGTH)) },
    shape<Marked | Empty>(),
  ),
  pause: request(87, { match: text(), paused: flag(true) }, shape<Empty>()),
  share: request(88, { match: text() }, shape<{ code: string; link: string }>()),
  watch: request(89, { code: text() }, shape<{ match: string }>()),
  unwatch: request(90, {}, shape<Empty>()),
  replay: request(91, { match: text() }, shape<{ events: ReplayEvent[] }>()),
  tunnel: request(92, {}, shape<Login['udp']>()),
  admin: request(70, { key: text() }, shape<Empty>()),
  users: request(71, { offset }, shape<{ users: UserSummary[]; total: number }>()),
  user: request(
    72,
    { name: text() },
    shape<
      Omit<UserSummary, 'friends'> & {
        online: boolean;
        friends: string[];
        blocked: string[];
        logins: number;
        decks: string[];
        matches: number;
      }
    >(),
  ),
  resetPassword: request(73, { name: text(), password }, shape<{ name: string }>()),
  ban: request(74, { name: text(), banned: flag(true) }, shape<{ name: string }>()),
  deleteUser: request(75, { name: text() }, shape<{ name: string }>()),
  backUp: request(76, {}, shape<{ folder: string }>()),
  restore: request(77, { staged: text() }, shape<{ users: number; replaced?: string }>()),
  checkFiles: request(78, {}, shape<{ users: number; records: number }>()),
};

/** Neither end lets these cross a network in the clear. */
export const SECRET_REQUESTS: ReadonlySet<RequestName> = new Set([
  'register',
  'login',
  'resume',
  'changePassword',
  'deleteAccount',
  'tunnel',
  'admin',
  'resetPassword',
] as const);

export const EVENTS = {
  heartbeat: event<object>(4),
  friendAdded: event<{ name: string }>(28),
  replaced: event<{ message: string }>(14),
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
  matchEnded: event<{
    match: string;
    outcome: Outcome;
    players: PlayerResult[];
    score: number;
    missed: MissedCard[];
    later?: true;
    /** A seat in `players`, unless it is a draw. */
    winner?: number;
    /** With this match counted, from the second on. */
    series?: Series;
    /** Then `outcome` is the first player's. */
    watching?: true;
  }>(43),
  progress: event<{ match: string; name: string; answered: number; points: number; status: PlayerStatus }>(
    45,
  ),
  matchCalledOff: event<{ match: string } & ErrorPayload>(46),
  matchAdjourned: event<{
    match: string;
    friend: string;
    players: PlayerResult[];
    missed: MissedCard[];
    expiresInMs: number;
  }>(47),
  room: event<RoomView>(80),
  roomLeft: event<{ code: string; message: string }>(81),
  gameRoom: event<GameRoomView>(93),
  board: event<{ match: string; board: object }>(94),
  change: event<{ match: string; change: object }>(95),
  paused: event<Pause>(96),
  reveal: event<{ match: string; index: number; verdicts: Verdict[] } & Card>(97),
};

export type RequestName = keyof typeof REQUESTS;
/** A request's payload as a client writes it. */
export type Request<Name extends RequestName> = v.InferInput<(typeof REQUESTS)[Name]['schema']>;
/** The same, checked and with its defaults filled in. */
export type CheckedRequest<Name extends RequestName> = v.InferOutput<(typeof REQUESTS)[Name]['schema']>;
export type Reply<Name extends RequestName> = (typeof REQUESTS)[Name]['reply'];

export type EventName = keyof typeof EVENTS;
export type EventPayload<Name extends EventName> = (typeof EVENTS)[Name]['payload'];
export type ServerEvent<Name extends EventName = EventName> = {
  [Each in Name]: { event: Each } & EventPayload<Each>;
}[Name];

/** What a player saw, and when on the match's own clock. A `verdict` is the reply to what they typed. */
export type ReplayEvent = { atMs: number } & (ServerEvent | ({ event: 'verdict'; text: string } & Marked));

export function namesByType<Name extends string>(table: Record<Name, { type: number }>): Map<number, Name> {
  return new Map((Object.keys(table) as Name[]).map((name) => [table[name].type, name]));
}
