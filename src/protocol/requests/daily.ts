import * as v from 'valibot';
import { MAX_ANSWER_LENGTH, type Marked, type Report, type Verdict } from '../types.js';
import { request, shape } from './declare.js';
import { text, turn } from './fields.js';
import { localTime } from './learning.js';

export const DAILY_MODE = 'daily';
export const DAILY_WORDS = 10;

export type DailyQuestion = { index: number; word: string };
/** `players` are you and those of your friends who have finished, by place. */
export type DailyReport = Report & { place: number; of: number; date: string; verdicts: Verdict[] };
/** It has a `question` until the last word is answered, and then a `report`. */
export type Daily = {
  match: string;
  deck: string;
  /** The day in UTC. */
  date: string;
  from: string;
  to: string;
  letters: string;
  words: number;
  points: number;
  /** Until the next day's words. */
  nextInMs: number;
  question?: DailyQuestion;
  report?: DailyReport;
};
export type Today = {
  /** On the deck that `daily` takes if none is named. */
  daily: { deck: string; status: 'waiting' | 'started' | 'finished'; points: number };
  due: number;
  /** The friends whose challenges for later wait for you. */
  challengers: string[];
  streak: number;
  hasPlayed: boolean;
};

export const daily = {
  /**
   * Replies `{match, deck, date, from, to, letters, words, points, nextInMs, question?: {index, word}, report?}`:
   * where your [daily challenge](daily.md) stands. `date` is for one that you began before midnight.
   */
  daily: request(115, { deck: v.optional(text()), date: v.optional(text()) }, shape<Daily>(), {
    cost: 10,
    retry: 'repeat',
  }),
  /**
   * Replies `{verdict, spelling?, answers, points, question?}`, with the word that is open now. A word that was
   * answered before keeps its first verdict.
   */
  dailyAnswer: request(
    116,
    { deck: text(), date: text(), index: turn, text: text(MAX_ANSWER_LENGTH) },
    shape<Marked & { question?: DailyQuestion }>(),
    { serial: true, retry: 'repeat' },
  ),
  /** Replies `{daily: {deck, status, points}, due, challengers, streak, hasPlayed}`. */
  today: request(117, localTime, shape<Today>(), { cost: 10, retry: 'repeat' }),
};
