import * as v from 'valibot';
import type { ErrorPayload } from './errors.js';

export const OK = 1;
export const ERROR = 2;

export const INVITATION_MS = 10_000;
export const DEFAULT_WORDS = 7;
export const MAX_WORDS = 50;
export const DEFAULT_SECONDS = 60;
export const MAX_SECONDS = 3600;
export const MAX_ANSWER_LENGTH = 1000;
export const DECK_PAGE = 5000;

export type Empty = Record<string, never>;
export type Verdict = 'right' | 'wrong' | 'skipped';
export type PlayerStatus = 'playing' | 'away' | 'finished' | 'left';
export type Login = {
  name: string;
  token: string;
  udp: { channel: string; key: string };
  onlineElsewhere: boolean;
};
export type Card = { word: string; answers: string[] };
export type DeckSummary = { deck: string; from: string; to: string; entries: number };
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
  login: request(11, { name: text(), password, online: flag(true), takeOver: flag(false) }, shape<Login>()),
  resume: request(12, { token: text(1024), online: flag(true) }, shape<Login>()),
  logout: request(13, {}, shape<Empty>()),
  addFriend: request(20, { name: text() }, shape<Empty>()),
  removeFriend: request(21, { name: text() }, shape<Empty>()),
  friends: request(22, {}, shape<{ friends: { name: string; online: boolean }[] }>()),
  score: request(23, {}, shape<{ score: number }>()),
  ranking: request(24, {}, shape<{ ranking: { name: string; score: number }[] }>()),
  decks: request(25, {}, shape<{ decks: DeckSummary[] }>()),
  deck: request(
    26,
    { deck: text(), offset: v.optional(whole(0, 2 ** 31), 0) },
    shape<{ entries: Card[]; total: number }>(),
  ),
  challenge: request(
    30,
    {
      name: v.optional(text()),
      bot: flag(false),
      deck: v.optional(text()),
      words: v.optional(whole(1, MAX_WORDS)),
      seconds: v.optional(whole(1, MAX_SECONDS), DEFAULT_SECONDS),
      mode: v.optional(text(), 'duel'),
    },
    shape<{ match: string }>(),
  ),
  respond: request(32, { invitation: text(), accept: yesOrNo }, shape<Empty>()),
  udpHello: request(33, {}, shape<Empty>()),
  answer: request(
    42,
    { match: text(), index: whole(0, MAX_WORDS - 1), text: text(MAX_ANSWER_LENGTH) },
    shape<{ verdict: Verdict; answers: string[]; points: number }>(),
  ),
  resign: request(44, { match: text() }, shape<Empty>()),
};

export const EVENTS = {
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
  }>(40),
  question: event<{ match: string; index: number; word: string }>(41),
  matchEnded: event<{
    match: string;
    outcome: 'won' | 'lost' | 'draw';
    players: PlayerResult[];
    score: number;
    missed: Card[];
  }>(43),
  progress: event<{ match: string; name: string; answered: number; points: number; status: PlayerStatus }>(
    45,
  ),
  matchCalledOff: event<{ match: string } & ErrorPayload>(46),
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

export function namesByType<Name extends string>(table: Record<Name, { type: number }>): Map<number, Name> {
  return new Map((Object.keys(table) as Name[]).map((name) => [table[name].type, name]));
}
