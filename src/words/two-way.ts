import { quoted } from '../base/text.js';
import { type Card, MAX_LEVEL } from '../protocol/messages.js';
import { addTo, type DeckContent } from './deck.js';
import { type Languages, languageOf } from './languages.js';
import { MeaningIndex } from './meaning-index.js';
import { coreOf, distinctWords, hasHint, tidy } from './spelling.js';

/** One line of a built-in deck's file, which docs/words.md describes. */
export interface TwoWayLine {
  level: number;
  /** The word that is asked, then other forms of it. */
  forms: [string, ...string[]];
  /** The first is what the reverse deck asks. */
  meanings: [string, ...string[]];
  /** More answers to the first meaning. */
  synonyms: string[];
  /** From the `>` line under it. The example is in the word's language. */
  details?: Required<Pick<Card, 'example' | 'exampleTranslation'>>;
}

/** Throws a sentence that names the line and its fault. */
export function parseTwoWay(text: string): TwoWayLine[] {
  const lines: TwoWayLine[] = [];
  let level = 1;
  for (const [index, raw] of text.split(/\r\n|\r|\n/).entries()) {
    const line = raw.trim();
    if (line === '' || line.startsWith('#')) continue;
    const fail = (fault: string) => new Error(`line ${index + 1}: ${quoted(line)} ${fault}.`);
    const heading = /^\[level (\d+)\]$/i.exec(line);
    if (heading) {
      level = Number(heading[1]);
      if (level < 1 || level > MAX_LEVEL) throw fail(`is not a level from 1 to ${MAX_LEVEL}`);
      continue;
    }
    if (line.includes('\uFFFD')) throw fail('is not UTF-8');
    if (line.startsWith('>')) {
      const [example, exampleTranslation, ...more] = line.slice(1).trim().split(/\t+/).map(tidy);
      if (!example || !exampleTranslation || more.length > 0)
        throw fail('needs an example and its translation, with a tab between them');
      const above = lines.at(-1);
      if (!above || above.details) throw fail('needs a word of its own above it');
      above.details = { example, exampleTranslation };
      continue;
    }
    const columns = line.split(/\t+/);
    if (columns.length < 2 || columns.length > 3 || !columns.every((column) => /[^\s,;/]/.test(column)))
      throw fail('needs two or three columns, with tabs between them');
    const [forms, meanings, synonyms = []] = columns.map(entriesOf);
    lines.push({ level, forms, meanings, synonyms } as TwoWayLine);
  }
  return lines;
}

function entriesOf(column: string): string[] {
  return column
    .split(/[,;/](?![^()]*\))/)
    .map(tidy)
    .filter(Boolean);
}

/** Asks each word. It accepts the meanings of all its lines, and those for which it is a synonym. */
export function forwardDeck(lines: TwoWayLine[], languages: Languages): DeckContent {
  const language = languageOf(languages.from);
  const asSynonym = new Map<string, string[]>();
  for (const { meanings, synonyms } of lines) {
    for (const synonym of synonyms) addTo(asSynonym, coreOf(synonym, language), meanings[0]);
  }
  return deckOf(
    lines,
    languages,
    ({ forms }) => forms[0],
    (word, own) => [
      ...own.flatMap(({ meanings }) => meanings),
      ...(asSynonym.get(coreOf(word, language)) ?? []),
    ],
  );
}

/** Asks each line's first meaning. It accepts every word that lists the meaning, unless under another hint. */
export function reverseDeck(lines: TwoWayLine[], { from, to }: Languages): DeckContent {
  const index = new MeaningIndex(to);
  for (const { forms, meanings, synonyms } of lines) {
    for (const [at, meaning] of meanings.entries())
      index.add(meaning, at === 0 ? [...forms, ...synonyms] : forms);
  }
  // With no hint, "work" can be read as "to work".
  const answersTo = (prompt: string) =>
    (hasHint(prompt) ? [prompt] : [prompt, `to ${prompt}`]).flatMap((each) => index.wordsFor(each));
  const deck = deckOf(
    lines,
    { from: to, to: from },
    ({ meanings }) => meanings[0],
    (prompt, own) => [...own.flatMap(({ forms }) => forms), ...answersTo(prompt)],
  );
  for (const card of deck.cards) if (card.example) card.reversed = true;
  return { ...deck, answersTo };
}

/** One card for each prompt, at the lowest level that has it, with the first example that its lines give. */
function deckOf(
  lines: TwoWayLine[],
  languages: Languages,
  promptOf: (line: TwoWayLine) => string,
  answersOf: (prompt: string, own: TwoWayLine[]) => string[],
): DeckContent {
  const byPrompt = new Map<string, TwoWayLine[]>();
  for (const line of lines) addTo(byPrompt, promptOf(line), line);
  const levels = Array.from({ length: MAX_LEVEL }, (): Card[] => []);
  for (const [word, own] of byPrompt) {
    const level = Math.min(...own.map((line) => line.level));
    const details = own.find((line) => line.details)?.details;
    levels[level - 1]?.push({ word, answers: distinctWords(answersOf(word, own)), ...details });
  }
  return { ...languages, cards: levels.flat(), levels: levels.map(({ length }) => length) };
}
