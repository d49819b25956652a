import { type Random, shuffled } from '../../base/random.js';
import type { Card } from '../../protocol/messages.js';
import { type Judging, judge } from '../../words/judge.js';
import { withoutHint, wordKey } from '../../words/spelling.js';

const CHOICES = 4;

/** For each card, its first answer among other cards' answers that the judge would mark wrong for it. */
export function choicesFor(cards: Card[], others: Card[], judging: Judging, random: Random): string[][] {
  const textOf = ({ answers }: Card) => withoutHint(answers[0] ?? '');
  const pool = [
    ...new Map(
      [...cards, ...others]
        .map(textOf)
        .filter(Boolean)
        .map((text) => [wordKey(text), text]),
    ).values(),
  ];
  return cards.map((card) => {
    const right = textOf(card);
    const wrong = [...shuffled(pool, random)]
      // A lone verb among nouns would give itself away.
      .sort((a, b) => Number(shapeOf(b) === shapeOf(right)) - Number(shapeOf(a) === shapeOf(right)));
    const choices = [right];
    for (const text of wrong) {
      if (choices.length < CHOICES && judge(text, card, judging).verdict === 'wrong') choices.push(text);
    }
    return [...shuffled(choices, random)];
  });
}

function shapeOf(text: string): string {
  return text.startsWith('to ') ? 'verb' : /^\p{L}{1,3}[ ']/u.test(text) ? 'with an article' : 'plain';
}
