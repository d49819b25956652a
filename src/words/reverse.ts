import type { Work } from '../base/work.js';
import type { Card } from '../protocol/messages.js';
import { MAX_ANSWERS, MAX_WORD_LENGTH } from './cards.js';
import { addTo, type DeckContent } from './deck.js';
import { MeaningIndex } from './meaning-index.js';

/** How many of a card's answers its reverse prompt shows. */
const MEANINGS_IN_PROMPT = 4;
/** How many other cards' words one meaning brings along. It keeps the work linear in a deck whose cards all share one. */
const MAX_SYNONYMS = 20;

/**
 * Turns a deck round. A prompt shows a card's first answers, and accepts its word, and that of any other card which lists
 * one of them, unless under another hint. Cards with one prompt become one, with the details of the first.
 */
export function* reversed({ from, to, cards }: DeckContent): Work<DeckContent> {
  const meanings = new MeaningIndex(to, MAX_SYNONYMS);
  const byPrompt = new Map<string, Card[]>();
  for (const card of cards) {
    for (const meaning of card.answers) meanings.add(meaning, [card.word]);
    if (card.answers.length > 0) addTo(byPrompt, reversePromptOf(card), card);
    yield;
  }
  const answersTo = (asked: string) => meanings.wordsFor(asked);

  const turned: Card[] = [];
  for (const [word, own] of byPrompt) {
    const first = own[0] as Card;
    const answers = new Set([...own.map((card) => card.word), ...shownMeanings(first).flatMap(answersTo)]);
    turned.push({ ...first, word, answers: [...answers].slice(0, MAX_ANSWERS), reversed: true });
    yield;
  }
  return { from: to, to: from, cards: turned, answersTo };
}

/** The word under which a card stands in its deck's other direction. */
export function reversePromptOf(card: Card): string {
  return shownMeanings(card).join(', ');
}

function shownMeanings({ answers }: Card): string[] {
  const shown = answers.slice(0, MEANINGS_IN_PROMPT);
  while (shown.length > 1 && shown.join(', ').length > MAX_WORD_LENGTH) shown.pop();
  return shown;
}
