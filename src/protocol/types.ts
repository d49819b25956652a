import type { Series } from './games.js';
import type { RatingChange } from './ratings.js';

// The limits and shapes that several messages share.

/** The space keeps it from ever being a user's name. */
export const BOT_NAME = 'Quizzle Bot';
export const INVITATION_MS = 10_000;
export const DEFAULT_WORDS = 7;
export const MAX_WORDS = 50;
export const DEFAULT_SECONDS = 60;
export const MAX_SECONDS = 3600;
export const MAX_ANSWER_LENGTH = 1000;
/** How many of a card's answers are shown. A common word has dozens, and the commonest come first. */
export const SHOWN_ANSWERS = 4;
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
export type Marked = Judgement & CardBack & { points: number };
export type PlayerStatus = 'playing' | 'away' | 'finished' | 'left';
export type Login = {
  name: string;
  token: string;
  udp: { channel: string; key: string };
  onlineElsewhere: boolean;
  /** The match that the user is in. */
  match?: string;
};
/** What a card may hold beside its word and answers. It is about the word, or on a reversed card about the answer. */
export type CardDetails = {
  /** The further forms: `went` and `gone` for `go`. */
  forms?: string[];
  /** Kana, pinyin or IPA. */
  reading?: string;
  example?: string;
  exampleTranslation?: string;
  note?: string;
  tags?: string[];
  /** The card was made by turning another round. Decks do not store it. */
  reversed?: true;
};
export type Card = { word: string; answers: string[] } & CardDetails;
/** All of a card that is hidden until its word has been answered. */
export type CardBack = Omit<Card, 'word'>;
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
export type Appeal = {
  id: number;
  deck: string;
  word: string;
  answer: string;
  players: string[];
  /** The nicknames of the guests who made it. */
  guests?: string[];
};
export type Stats = {
  seen: number;
  known: number;
  due: number;
  /** The days in a row with an answer, up to today or yesterday. */
  streak: number;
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
  reason: EndReason;
  /** Yours, in `players`. */
  seat: number;
  players: PlayerResult[];
  /** In a quiz: your place, and how many took part. */
  place?: number;
  of?: number;
};
export type UserSummary = { name: string; score: number; friends: number; banned: boolean };
export type WaitingMatch = { match: string; from: string; to: string; deck: string; expiresInMs: number };
export type PlayerResult = { name: string; points: number; right: number; wrong: number; unanswered: number };

/**
 * Why a match ended. `interrupted` is a stop or crash of the server, `stopped` a room's host ending it, `abandoned` a
 * player who lost their connection and did not return, and `forfeited` one who let too many turns run out.
 */
export type EndReason =
  'finished' | 'time' | 'resigned' | 'interrupted' | 'stopped' | 'abandoned' | 'forfeited';

/** A finished match, as one of its players or a spectator sees it. */
export type Report = Partial<RatingChange> & {
  match: string;
  mode: string;
  /** Empty for a classic game. */
  deck: string;
  /** The replay of a match from version 0.1 does not know it. */
  endedAt?: string;
  reason: EndReason;
  /** A spectator is given that of seat 0. */
  outcome: Outcome;
  /** By seat. For a quiz, the top ten by place, and then you if you are not among them. */
  players: PlayerResult[];
  /** Yours, in `players`. A spectator has none. */
  seat?: number;
  /** A seat in `players`, unless it is a draw. */
  winner?: number;
  /** The seats that left before the end, if any did. */
  resigned?: number[];
  /** In a quiz: your place, and how many took part. */
  place?: number;
  of?: number;
  /** Whether the points went onto the players' scores. */
  rated: boolean;
  /** It is unrated because its players had reached the day's limit on points. */
  limited?: true;
  /** Yours, afterwards. */
  score: number;
  missed: MissedCard[];
  /** Counts this match too. It comes from the second match of a series on. */
  series?: Series;
  /** It is the challenger's report of a challenge for later, and is sent again until it is dismissed. */
  later?: true;
  watching?: true;
};
