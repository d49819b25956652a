import type { Random } from '../base/random.js';
import type { Work } from '../base/work.js';
import type { Card } from '../protocol/messages.js';
import type { Choices } from '../protocol/study.js';
import { type Judging, judge } from '../words/judge.js';
import { choicesFor } from './choices.js';

/** Choices that the learner's client marks itself. A card gets none if the deck has no wrong answer to offer. */
export function* learningChoices(
  cards: Card[],
  others: Card[],
  judging: Judging,
  random: Random,
): Work<(Choices | undefined)[]> {
  const lenient = { ...judging, strict: false };
  const all: (Choices | undefined)[] = [];
  for (const [at, texts] of (yield* choicesFor(cards, others, lenient, random)).entries()) {
    const right = texts.findIndex((text) => judge(text, cards[at] as Card, lenient).verdict === 'right');
    all.push(texts.length > 1 && right >= 0 ? { texts, right } : undefined);
    yield;
  }
  return all;
}
