import { baseLanguage, type Language, type Languages, languageOf } from '../words/languages.js';
import { grammarOf } from '../words/notation/grammar.js';
import { shownForm } from '../words/notation/shown.js';
import { splitSenses } from '../words/senses.js';
import { tidy, withoutOpener } from '../words/spelling.js';

// Turns a textbook's entry into the plain words that a service understands.

const MAX_FORMS = 3;
/** Short enough for "sb" and "etw.", and too short for "something", which may be meant as it stands. */
const ABBREVIATION = /^\p{L}[\p{L}.]{1,4}$/u;
/** What a service puts before a verb when it takes "to eat" for "in order to eat". */
const IN_ORDER_TO: Record<string, RegExp> = {
  es: /^para /i,
  pt: /^para /i,
  gl: /^para /i,
  ca: /^per (?:a )?/i,
  it: /^per /i,
  fr: /^pour /i,
  de: /^(?:um )?zu /i,
  nl: /^om (?:te )?/i,
};

/**
 * For each form of an entry ("amigo/a" has two), the texts to ask about until one is known. An article or "to" is
 * sent at first, since it picks the sense: Apertium has "to book" as "reservar", and "book" as "libro".
 */
export function queriesFor(entry: string, from: string): string[][] {
  const language = languageOf(from);
  const senses = splitSenses(entry, from).map((sense) => plainText(sense, from));
  const queries = senses.map((text) => [...new Set([text, bareText(text, language)])]);
  // "I am fine, thank you" is one phrase, though "the sofa, the couch" are two words.
  const isPhrase = entry.includes(',') && queries.some((texts) => texts.at(-1)?.includes(' '));
  if (isPhrase && !/[;/]|, ?-/.test(entry)) return [[plainText(entry, from)]];
  return queries.filter(([text]) => text).slice(0, MAX_FORMS);
}

/** "comer" for the "Para comer" that came back for "to eat". */
export function asInfinitive(answer: string, query: string, { from, to }: Languages): string {
  const isVerb = baseLanguage(from) === 'en' && /^to (?!the |an? )/i.test(query);
  const prefix = isVerb && IN_ORDER_TO[baseLanguage(to)];
  return prefix ? answer.replace(prefix, '') : answer;
}

/** Drops hints and placeholders. An article in brackets is no hint: "(to) eat". */
function plainText(sense: string, from: string): string {
  const [language, { placeholders }] = [languageOf(from), grammarOf(from)];
  const unbracketed = sense.replace(/^\(([^()]{1,5})\) /, (whole, inside) =>
    bareText(`${inside} x`, language) === 'x' ? `${inside} ` : whole,
  );
  const words = shownForm(tidy(unbracketed), from, true).split(' ');
  const isPlaceholder = (word: string) =>
    ABBREVIATION.test(word) && placeholders.has(word.replace(/\.$/, '')) && placeholders.get(word) !== word;
  return (words.length > 1 ? words.filter((word) => !isPlaceholder(word)) : words).join(' ');
}

/** Drops the article, and keeps the spelling of the rest. */
function bareText(text: string, language: Language): string {
  const lowered = text.toLowerCase().replaceAll('’', "'");
  return text.slice(lowered.length - withoutOpener(lowered, language).length);
}
