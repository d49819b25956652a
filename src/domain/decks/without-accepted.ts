import type { Work } from '../../base/work.js';
import type { Card } from '../../protocol/messages.js';
import type { AppealedAnswer } from '../../protocol/requests/appeals.js';
import { addTo } from '../../words/deck.js';
import { wordKey } from '../../words/spelling.js';

/**
 * A deck is read with the answers that were accepted on appeal, so an edit or an export brings them back. If they were
 * stored in the deck, Reject could no longer take them out. A card's first answer always stays.
 */
export function* withoutAccepted(pages: Card[][], accepted: AppealedAnswer[]): Work<Card[][]> {
  const keys = new Map<string, string[]>();
  for (const { word, answer } of accepted) {
    addTo(keys, word, wordKey(answer));
    yield;
  }
  const own = (card: Card): Card => {
    const added = keys.get(card.word);
    if (!added) return card;
    return {
      ...card,
      answers: card.answers.filter((answer, at) => at === 0 || !added.includes(wordKey(answer))),
    };
  };
  const result: Card[][] = [];
  for (const page of pages) {
    result.push(page.map(own));
    yield;
  }
  return result;
}
