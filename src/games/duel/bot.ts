import type { Random } from '../../base/random.js';
import type { Difficulty } from '../../protocol/games.js';
import { shownAnswer } from '../../words/notation/shown.js';
import type { Action, Bot, Setup } from '../rules.js';

const KNOWS = { easy: 0.4, medium: 0.65, hard: 0.9 };
/** The share of the other words that it gets wrong instead of skipping. */
const GUESSES = 0.4;
const SLOWEST_THOUGHT_MS = 6000;

/** A fellow learner: it has studied the cards, recalls some of them, and never runs out of time. */
export function duelBot({ cards, seconds, judging }: Setup, random: Random, difficulty: Difficulty): Bot {
  const studied = new Map(cards.map((card) => [card.word, shownAnswer(card, judging)]));
  const longestThought = Math.min(SLOWEST_THOUGHT_MS, (0.8 * seconds * 1000) / cards.length);
  let action: Action | undefined;
  // It would finish in time anyway, so hurrying spares the player a wait and changes no result.
  let hurrying = false;

  return (event) => {
    if (event.event === 'progress') {
      hurrying = event.status === 'finished' || event.status === 'left';
      return hurrying && action ? { afterMs: 0, action } : undefined;
    }
    if (event.event !== 'question') return undefined;
    const text =
      random() < KNOWS[difficulty] ? (studied.get(event.word) ?? '') : random() < GUESSES ? '?' : '';
    action = { kind: 'answer', index: event.index, text };
    return { afterMs: hurrying ? 0 : longestThought * (0.4 + 0.6 * random()), action };
  };
}
