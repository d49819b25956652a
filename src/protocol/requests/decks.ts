import * as v from 'valibot';
import {
  type Card,
  type DeckSummary,
  type Empty,
  MAX_ANSWER_LENGTH,
  MAX_CHECKS,
  MAX_TRANSLATIONS,
} from '../types.js';
import { request, shape } from './declare.js';
import { flag, language, level, list, offset, record, text } from './fields.js';

const detail = v.optional(text(1000));
const details = v.optional(list(text()));
const card = record({
  word: text(),
  answers: list(text()),
  forms: details,
  reading: detail,
  example: detail,
  exampleTranslation: detail,
  note: detail,
  tags: details,
});

export const decks = {
  /** Replies `{decks: [{deck, from, to, entries, levels?, code?}]}`, the default first. */
  decks: request(25, {}, shape<{ decks: DeckSummary[] }>(), { cost: 2, retry: 'repeat' }),
  /** Replies `{entries: [{word, answers}], total}`, up to 5,000 at a time. */
  deck: request(26, { deck: text(), offset, level }, shape<{ entries: Card[]; total: number }>(), {
    cost: 20,
    retry: 'repeat',
  }),
  /** Replies `{deck, entries}`. Each entry is `{word, answers, forms?, reading?, example?, exampleTranslation?, note?, tags?}`. */
  importDeck: request(
    50,
    {
      deck: text(),
      from: language,
      to: language,
      entries: list(card),
      offset,
      more: flag(false),
      replace: flag(false),
    },
    shape<{ deck: string; entries: number }>(),
    { cost: 5 },
  ),
  /** Replies `{}`. */
  deleteDeck: request(51, { deck: text() }, shape<Empty>(), { cost: 2 }),
  /** Replies one item of `decks`. Its code, readers, schedules and appeals stay with the deck. */
  renameDeck: request(132, { deck: text(), name: text() }, shape<DeckSummary>()),
  /** Replies `{deck, code?}`. A deck gets the code that it had before, unless you `renew` it. */
  shareDeck: request(
    52,
    { deck: text(), stop: flag(false), renew: flag(false) },
    shape<{ deck: string; code?: string }>(),
  ),
  /** Replies one item of `decks`. */
  addDeck: request(53, { code: text() }, shape<DeckSummary>(), { cost: 2 }),
  /**
   * Replies `{verdicts: [{word, verdict, spelling?}]}`: `right`, `wrong` or `unknown-word`. It takes up to 200 `{word,
   * text}`.
   */
  check: request(
    54,
    {
      deck: text(),
      answers: list(record({ word: text(MAX_ANSWER_LENGTH), text: text(MAX_ANSWER_LENGTH) }), MAX_CHECKS),
      strict: flag(false),
    },
    shape<{ verdicts: { word: string; verdict: 'right' | 'wrong' | 'unknown-word'; spelling?: string }[] }>(),
    { cost: 2, retry: 'repeat' },
  ),
  /** Replies `{entries: [{word, answers}]}`; no answers if none is known. It takes up to 20 words. */
  translate: request(
    55,
    { from: language, to: language, words: list(text(150), MAX_TRANSLATIONS) },
    shape<{ entries: Card[] }>(),
    { retry: 'repeat', serial: true },
  ),
};
