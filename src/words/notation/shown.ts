import { flatMap } from '../../base/arrays.js';
import type { Card, CardDetails } from '../../protocol/messages.js';
import type { Languages } from '../languages.js';
import { type Entry, entryOf, readingIn } from './entry.js';
import { formOf } from './forms.js';
import { grammarOf } from './grammar.js';
import {
  areOnePhraseWithComma,
  hasComma,
  isPhraseWithComma,
  MAX_FORMS,
  rejoined,
  sensesOf,
} from './senses.js';

/** How a card was read, for a user to check. */
export interface AcceptedAnswers {
  /** Each is right by itself. */
  accepted: string[];
  /** These three are what the notation of the answers holds. */
  forms?: string[];
  reading?: string;
  labels?: string[];
}

export function entriesOf(text: string, language: string | undefined, keepsCommas = false): Entry[] {
  const grammar = grammarOf(language);
  return sensesOf(text, grammar, keepsCommas).map((sense) => entryOf(sense, grammar));
}

/** A deck's answers were cut at their commas when it was imported. Its words, which a reversed card asks for, were not. */
export function keepsCommas({ word, reversed }: Card, from: string | undefined): boolean {
  return !reversed || isPhraseWithComma(word, grammarOf(from));
}

/** A card's answers, none of them a fragment. */
export function answersOf({ answers, reversed }: Card, to: string | undefined): string[] {
  return reversed ? answers : rejoined(answers, grammarOf(to));
}

export function acceptedAnswers(card: Card, { from, to }: Partial<Languages>): AcceptedAnswers {
  const entries = flatMap(answersOf(card, to), (answer) => entriesOf(answer, to, keepsCommas(card, from)));
  const labels = [...new Set(flatMap(entries, (entry) => entry.labels))];
  return {
    accepted: [...new Set(flatMap(entries, ({ shown, variants }) => [shown, ...variants]))],
    ...detailsIn(entries),
    ...(labels.length > 0 && { labels }),
  };
}

/**
 * Whether a card's word is one phrase with a comma, and the forms and the reading that its notation holds:
 * `go, went, gone`, `電車（でんしゃ）`.
 */
export function readWord(
  word: string,
  language: string | undefined,
): { isPhrase: boolean; details: CardDetails } {
  const mayBePhrase = hasComma(word);
  const mayHaveDetails = /[-,/([（【〔]|\p{sc=Han}/u.test(word);
  const senses = mayBePhrase || mayHaveDetails ? sensesOf(word, grammarOf(language)) : [];
  return {
    isPhrase: mayBePhrase && areOnePhraseWithComma(senses),
    details: mayHaveDetails
      ? detailsIn(senses.map(({ head, forms }) => ({ forms, reading: readingIn(head) })))
      : {},
  };
}

function detailsIn(entries: Pick<Entry, 'forms' | 'reading'>[]): Pick<CardDetails, 'forms' | 'reading'> {
  const forms = flatMap(entries, (entry) => entry.forms.map(({ full }) => full));
  const reading = entries.find((entry) => entry.reading)?.reading;
  return { ...(forms.length > 0 && { forms }), ...(reading && { reading }) };
}

/** The entries of a reversed card's first answer, with the forms and the reading that the card holds apart from it. */
export function withDetails(
  entries: Entry[],
  { forms = [], reading }: CardDetails,
  language: string | undefined,
): Entry[] {
  const [first, ...rest] = entries;
  if (!first) return entries;
  // A column of forms may start with the word itself.
  const further = forms.length > 2 && forms[0] === first.shown.replace(/^to /, '') ? forms.slice(1) : forms;
  const added = further.length > 0 &&
    entries.every((entry) => entry.forms.length === 0) && {
      forms: further.slice(0, MAX_FORMS).map((form) => formOf(first.head, form, grammarOf(language))),
      text: [first.head, ...further].join(', '),
    };
  const readings = [...new Set([first.reading, reading])].filter(Boolean).join(', ');
  return [{ ...first, ...added, reading: readings || undefined }, ...rest];
}

/** The plain first reading of a listed answer or word: `der Stuhl` for `r Stuhl, ¨e`. */
export function shownForm(text: string, language: string | undefined, isPhrase = false): string {
  return entriesOf(text, language, isPhrase)[0]?.shown ?? text;
}

/** A card's first answer, as a choice shows it and a bot types it. Strict judging wants its forms too. */
export function shownAnswer(card: Card, { from, to, strict }: Languages & { strict?: boolean }): string {
  const [answer = ''] = answersOf(card, to);
  const [entry] = withDetails(entriesOf(answer, to, keepsCommas(card, from)), card.reversed ? card : {}, to);
  if (!entry) return answer;
  return strict ? [entry.shown, ...entry.forms.map(({ full }) => full)].join(', ') : entry.shown;
}
