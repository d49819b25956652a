import type { Card, CardDetails } from '../../protocol/messages.js';
import type { Languages } from '../languages.js';
import { type Entry, entryOf } from './entry.js';
import { grammarOf } from './grammar.js';
import { isPhraseWithComma, rejoined, sensesOf } from './senses.js';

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

export function acceptedAnswers(card: Card, { from, to }: Partial<Languages>): AcceptedAnswers {
  const answers = card.reversed ? card.answers : rejoined(card.answers, grammarOf(to));
  const entries = answers.flatMap((answer) => entriesOf(answer, to, keepsCommas(card, from)));
  const labels = [...new Set(entries.flatMap((entry) => entry.labels))];
  return {
    accepted: [...new Set(entries.flatMap(({ shown, variants }) => [shown, ...variants]))],
    ...detailsIn(entries),
    ...(labels.length > 0 && { labels }),
  };
}

/** The forms and the reading that a word's notation holds: `go, went, gone`, `電車（でんしゃ）`. */
export function detailsInWord(word: string, language: string | undefined): CardDetails {
  return /[-,/([（【〔]|\p{sc=Han}/u.test(word) ? detailsIn(entriesOf(word, language)) : {};
}

function detailsIn(entries: Entry[]): Pick<CardDetails, 'forms' | 'reading'> {
  const forms = entries.flatMap((entry) => entry.forms.map(({ full }) => full));
  const reading = entries.find((entry) => entry.reading)?.reading;
  return { ...(forms.length > 0 && { forms }), ...(reading && { reading }) };
}

/** The plain first reading of a listed answer or word: `der Stuhl` for `r Stuhl, ¨e`. */
export function shownForm(text: string, language: string | undefined, keepsCommas = false): string {
  return entriesOf(text, language, keepsCommas)[0]?.shown ?? text;
}

/** A card's first answer as a choice shows it. */
export function shownAnswer(card: Card, { from, to }: Languages): string {
  const [first = ''] = card.reversed ? card.answers : rejoined(card.answers, grammarOf(to));
  return shownForm(first, to, keepsCommas(card, from));
}
