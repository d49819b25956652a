import { type Random, shuffled } from '../base/random.js';
import type { Work } from '../base/work.js';
import type { Card } from '../protocol/messages.js';
import { addTo } from '../words/deck.js';
import { type Judging, judge } from '../words/judge.js';
import { shownAnswer } from '../words/notation/shown.js';
import { wordKey } from '../words/spelling.js';
import { Synonyms } from '../words/synonyms.js';

/** How many other cards are enough to pick wrong choices from. */
export const CARDS_FOR_CHOICES = 60;
const CHOICES = 4;
/** How many texts of each kind are judged for one card. A deck may have hundreds that are all right for it. */
const MAX_TRIES = 8;

/**
 * For each card, its first answer among other cards' answers that are surely wrong for it: the judge would not even
 * forgive them, and no card lists them beside one of its answers or under the same word.
 */
export function* choicesFor(
  cards: Card[],
  others: Card[],
  judging: Judging,
  random: Random,
): Work<string[][]> {
  const textOf = (card: Card) => shownAnswer(card, judging);
  const synonyms = new Synonyms(judging);
  const texts = new Map<string, string>();
  for (const card of [...cards, ...others]) {
    const text = textOf(card);
    if (text) texts.set(wordKey(text), text);
    synonyms.add(card);
    yield;
  }
  const pool = [...texts.values()];
  const lenient = { ...judging, strict: false };
  const byShape = new Map<string, string[]>();
  for (const text of pool) addTo(byShape, shapeOf(text), text);
  const all: string[][] = [];
  for (const card of cards) {
    const right = textOf(card);
    const choices = [right];
    const isSynonym = synonyms.testFor(card);
    yield;
    // Those of its own shape come first: a lone verb among nouns would give itself away.
    for (const texts of [byShape.get(shapeOf(right)) ?? [], pool]) {
      let tries = 0;
      for (const text of shuffled(texts, random)) {
        if (choices.length === CHOICES || tries === MAX_TRIES) break;
        if (choices.includes(text) || card.answers.includes(text)) continue;
        tries++;
        if (!isSynonym(text) && judge(text, card, lenient).verdict === 'wrong') choices.push(text);
        yield;
      }
    }
    all.push([...shuffled(choices, random)]);
  }
  return all;
}

function shapeOf(text: string): string {
  return text.startsWith('to ') ? 'verb' : /^\p{L}{1,3}[ ']/u.test(text) ? 'with an article' : 'plain';
}
