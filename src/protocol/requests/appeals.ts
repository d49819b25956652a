import * as v from 'valibot';
import { type Appeal, MAX_ANSWER_LENGTH } from '../types.js';
import { request, shape } from './declare.js';
import { flag, list, text, whole, yesOrNo } from './fields.js';

export type AppealStatus = 'waiting' | 'accepted' | 'rejected';
export type AppealedAnswer = Pick<Appeal, 'deck' | 'word' | 'answer'>;
export type OwnAppeal = AppealedAnswer & { status: AppealStatus };

export const appeals = {
  /**
   * Replies `{deck, word, answer, accepted?}`. `deck` and `typed` pick one of your wrong answers; without them it is the
   * latest. A guest, or a player of a running quiz, also names the `match` or the `room`.
   */
  appeal: request(
    56,
    {
      word: text(),
      deck: v.optional(text()),
      typed: v.optional(text(MAX_ANSWER_LENGTH)),
      match: v.optional(text()),
      room: v.optional(text()),
    },
    shape<AppealedAnswer & { accepted?: true }>(),
    { cost: 10, retry: 'repeat' },
  ),
  /** Replies `{appeals: [{id, deck, word, answer, players, guests?}]}`, those on your decks. */
  appeals: request(57, { accepted: flag(false) }, shape<{ appeals: Appeal[] }>(), {
    cost: 10,
    retry: 'repeat',
  }),
  /** Replies `{appeals}`, those that were settled. */
  settleAppeals: request(
    58,
    { ids: list(whole(1, 2 ** 31)), accept: yesOrNo },
    shape<{ appeals: Appeal[] }>(),
    { cost: 2 },
  ),
  /** Replies `{appeals: [{deck, word, answer, status}]}`, your latest first: `waiting`, `accepted` or `rejected`. */
  myAppeals: request(130, {}, shape<{ appeals: OwnAppeal[] }>(), { cost: 2, retry: 'repeat' }),
  /** Replies `{count, players}`: how many appeals wait on your decks, and the first 30 who made them. */
  waitingAppeals: request(131, {}, shape<{ count: number; players: string[] }>(), {
    cost: 1,
    retry: 'repeat',
  }),
};
