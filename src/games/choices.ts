import { type Random, shuffled } from '../base/random.js';
import type { Work } from '../base/work.js';
import type { Card } from '../protocol/messages.js';
import { addTo } from '../words/deck.js';
import { type Judging, judge } from '../words/judge.js';
import { withoutHint, wordKey } from '../words/spelling.js';

const CHOICES = 4;
/** How many texts of each kind are judged for one card. A deck may have hundreds that are all right for it. */
const MAX_TRIES = 8;

/** For each card, its first answer among other cards' answers that the judge would mark wrong for it. */
export function* choicesFor(
  cards: Card[],
  others: Card[],
  judging: Judging,
  random: Random,
): Work<string[][]> {
  const textOf = ({ answers }: Card) => withoutHint(answers[0] ?? '');
  const pool = [
    ...new Map(
      [...cards, ...others]
        .map(textOf)
        .filter(Boolean)
        .map((text) => [wordKey(text), text]),
    ).values(),
  ];
  const byShape = new Map<string, string[]>();
  for (const text of pool) addTo(byShape, shapeOf(text), text);
  const all: string[][] = [];
  for (const card of cards) {
    const right = textOf(card);
    const choices = [right];
    // Those of its own shape come first: a lone verb among nouns would give itself away.
    for (const texts of [byShape.get(shapeOf(right)) ?? [], pool]) {
      let tries = 0;
      for (const text of shuffled(texts, random)) {
        if (choices.length === CHOICES || tries === MAX_TRIES) break;
        if (choices.includes(text) || card.answers.includes(text)) continue;
        tries++;
        if (judge(text, card, judging).verdict === 'wrong') choices.push(text);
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
