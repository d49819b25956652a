import { excerpt, fold } from '../../base/text.js';
import type { Work } from '../../base/work.js';
import { MAX_ASSIGNMENT_WORDS } from '../../protocol/assignments.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Card, CheckedRequest } from '../../protocol/messages.js';
import type { Deck } from '../../words/deck.js';
import { tidy } from '../../words/spelling.js';

/** A part of a deck. Each field narrows what the ones before it leave; `first` and `last` count from 1. */
export type DeckPart = Pick<CheckedRequest<'assign'>, 'level' | 'tag' | 'first' | 'last' | 'words'>;

const keyOf = (text: string) => fold(tidy(text));

/** The cards of the part that make a question, and the words of those that do not. */
export function* cardsIn(
  deck: Deck,
  { level, tag, first = 1, last, words }: DeckPart,
  strict: boolean,
): Work<{ cards: Card[]; leftOut: string[] }> {
  yield* deck.prepare();
  const { start, end } = deck.rangeOf(level);
  const tagged: Card[] = [];
  // The numbers are those of `deck show`, which lists only the questions of a built-in deck.
  for (const card of deck.levels > 0 ? deck.questions(level) : deck.cards.slice(start, end)) {
    if (tag === undefined || card.tags?.some((each) => keyOf(each) === keyOf(tag))) tagged.push(card);
    yield;
  }
  const inRange = tagged.slice(first - 1, last);
  const part = words ? yield* named(inRange, words) : inRange;
  if (part.length > MAX_ASSIGNMENT_WORDS)
    throw new QuizzleError('quota-exceeded', 'assignment-too-long', {
      words: part.length,
      most: MAX_ASSIGNMENT_WORDS,
    });
  const cards: Card[] = [];
  const leftOut: string[] = [];
  for (const card of part) {
    if (deck.question(card.word, undefined, strict)) cards.push(card);
    else leftOut.push(card.word);
    yield;
  }
  return { cards, leftOut };
}

/** A text names the card with exactly that word, or else those that have it in any case, or else as an answer. */
function* named(cards: Card[], words: string[]): Work<Card[]> {
  const exact = new Set(words);
  const found = new Map(words.map((word) => [keyOf(word), { asWord: [] as Card[], asAnswer: [] as Card[] }]));
  const byWord = new Map<string, Card[]>();
  for (const card of cards) {
    if (exact.has(card.word)) byWord.set(card.word, [card]);
    found.get(keyOf(card.word))?.asWord.push(card);
    for (const answer of card.answers) found.get(keyOf(answer))?.asAnswer.push(card);
    yield;
  }
  const chosen = new Set<Card>();
  for (const word of exact) {
    const { asWord = [], asAnswer = [] } = found.get(keyOf(word)) ?? {};
    const matching = byWord.get(word) ?? (asWord.length > 0 ? asWord : asAnswer);
    if (matching.length === 0)
      throw new QuizzleError('unknown-word', 'word-not-in-part', { word: excerpt(word) });
    for (const card of matching) chosen.add(card);
    yield;
  }
  return cards.filter((card) => chosen.has(card));
}
