import { type Random, shuffled } from '../base/random.js';
import type { Card } from '../protocol/messages.js';
import type { Deck } from '../words/deck.js';
import type { DeckMemory } from './learner.js';

/** More would make every duel a repeat of the last. */
const SHARE_OF_MISSED = 0.5;
/** How far a draw looks for a word that suits, before it takes what it has seen. */
const LOOKS_PER_WORD = 30;

/**
 * Draws `count` cards, if the deck has them, for players with these memories of the deck: up to half from the words that all of them
 * missed, then words that none of them has got right lately, then those that the fewest have.
 */
export function drawCards(
  deck: Deck,
  level: number | undefined,
  count: number,
  memories: (DeckMemory | undefined)[],
  random: Random,
): Card[] {
  const drawn = new Set<Card>();
  let looks = count * LOOKS_PER_WORD;
  for (const word of memories[0]?.missed ?? []) {
    if (drawn.size >= Math.ceil(count * SHARE_OF_MISSED) || looks-- === 0) break;
    const card = deck.question(word, level);
    if (card && memories.every((memory) => memory?.missed.has(word))) drawn.add(card);
  }

  const knowers = ({ word }: Card) =>
    memories.filter((memory) => memory?.words.get(word)?.isMissed === false).length;
  const passedOver: Card[] = [];
  for (const card of shuffled(deck.cardsAt(level), random)) {
    if (drawn.size === count || passedOver.length >= count * LOOKS_PER_WORD) break;
    if (!deck.asks(card)) continue;
    if (knowers(card) === 0) drawn.add(card);
    else passedOver.push(card);
  }
  const cards = [...drawn];
  if (cards.length < count)
    cards.push(...passedOver.sort((a, b) => knowers(a) - knowers(b)).slice(0, count - cards.length));
  return [...shuffled(cards, random)];
}
