import type { Random } from '../../base/random.js';
import type { Action, Bot, Setup } from '../rules.js';

const KNOWS = 0.65;
const GUESSES = 0.15;
const SLOWEST_THOUGHT_MS = 6000;

/** A fellow learner: it has studied the cards, recalls about two in three, and never runs out of time. */
export function duelBot({ cards, seconds }: Setup, random: Random): Bot {
  const studied = new Map(cards.map((card) => [card.word, card.answers[0] ?? '']));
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
    const luck = random();
    const text = luck < KNOWS ? (studied.get(event.word) ?? '') : luck < KNOWS + GUESSES ? '?' : '';
    action = { kind: 'answer', index: event.index, text };
    return { afterMs: hurrying ? 0 : longestThought * (0.4 + 0.6 * random()), action };
  };
}
