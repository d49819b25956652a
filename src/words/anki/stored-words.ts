import type { Card } from '../../protocol/messages.js';
import { addTo } from '../deck.js';
import { type Languages, languageOf } from '../languages.js';
import { coreOf, withoutAccents, wordKey } from '../spelling.js';

/** How many stored cards with one spelling an entry is compared with. */
const MAX_CANDIDATES = 20;

/**
 * For each entry, the word under which a deck holds it already, if it does. Its owner may have changed the word's case
 * since, or, if an answer is still the same, its article, hint or accents.
 */
export function storedWords(entries: Card[], stored: Card[], { from }: Languages): (string | undefined)[] {
  const language = languageOf(from);
  const looseKey = (word: string) => withoutAccents(coreOf(word, language));
  const [wanted, held] = [entries, stored].map((cards) => new Set(cards.map(({ word }) => word)));
  const unmatched = new Map<string, Card[]>();
  for (const card of stored) if (!wanted?.has(card.word)) addTo(unmatched, looseKey(card.word), card);
  return entries.map(({ word, answers }) => {
    if (held?.has(word)) return word;
    const isSame = (card: Card) =>
      wordKey(card.word, language) === wordKey(word, language) ||
      card.answers.some((answer) => answers.includes(answer));
    return unmatched.get(looseKey(word))?.slice(0, MAX_CANDIDATES).find(isSame)?.word;
  });
}
