import type { Work } from '../../base/work.js';
import type { Appeal, Card } from '../../protocol/messages.js';
import { addTo } from '../../words/deck.js';
import { wordKey } from '../../words/spelling.js';

/** Of the words that had the same answer accepted, this many can be respelt in one save. */
const MOST_ALIKE = 10;

export type AcceptedAnswer = Pick<Appeal, 'id' | 'word' | 'answer'>;

/**
 * A deck is read with the answers that were accepted on appeal, so an edit or an export brings them back. If they were
 * stored in the deck, Reject could no longer take them out. A card's first answer always stays.
 */
export function* withoutAccepted(pages: Card[][], accepted: AcceptedAnswer[]): Work<Card[][]> {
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

/**
 * The cards that hold an accepted answer whose own word has left the list, each with the ids of those appeals. If such a
 * card's word is new, it is that word respelt.
 */
export function* holdersOfStrayAnswers(
  pages: Card[][],
  accepted: AcceptedAnswer[],
): Work<[word: string, ids: number[]][]> {
  const missing = new Set(accepted.map(({ word }) => word));
  for (const page of pages) {
    for (const { word } of page) missing.delete(word);
    yield;
  }
  const idsByAnswer = new Map<string, number[]>();
  for (const { id, word, answer } of accepted) {
    if (missing.has(word)) addTo(idsByAnswer, wordKey(answer), id);
    yield;
  }
  const holders: [string, number[]][] = [];
  for (const page of missing.size > 0 ? pages : []) {
    for (const { word, answers } of page) {
      for (const answer of answers.slice(1)) {
        const ids = idsByAnswer.get(wordKey(answer));
        if (ids) holders.push([word, ids.slice(0, MOST_ALIKE)]);
      }
      yield;
    }
  }
  return holders;
}
