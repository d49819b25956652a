import { type Random, Shuffle, shuffled } from '../../base/random.js';
import type { Card } from '../../protocol/messages.js';
import type { Deck } from '../../words/deck.js';
import { type DeckMemory, KNOWN, MISSED, type Standings, UNSEEN } from '../learning/deck-memory.js';

/** The most of a duel that missed words may fill. More would make every duel a repeat of the last. */
const SHARE_OF_MISSED = 0.5;
/** How far a draw looks for a word that suits, before it takes what it has seen. */
const LOOKS_PER_WORD = 30;
const NEWCOMER: Standings = { at: () => UNSEEN, missed: [] };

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
  const { start, end } = deck.rangeOf(level);
  const standings = memories.map((memory) => memory?.standingsIn(deck) ?? NEWCOMER);
  const playersFor = (place: number, standing: number) => {
    let players = 0;
    for (const each of standings) if (each.at(place) === standing) players++;
    return players;
  };

  let looks = count * LOOKS_PER_WORD;
  for (const place of standings[0]?.missed ?? []) {
    if (drawn.size >= Math.ceil(count * SHARE_OF_MISSED) || looks-- === 0) break;
    if (place < start || place >= end || playersFor(place, MISSED) < memories.length) continue;
    const card = deck.questionAt(place);
    if (card) drawn.add(card);
  }

  /** The cards that some player knows, grouped by how many do. */
  const passedOver = memories.map((): Card[] => []);
  const order = new Shuffle(end - start, random);
  for (looks = count * LOOKS_PER_WORD; order.left > 0 && drawn.size < count && looks > 0; ) {
    const place = start + order.next();
    const card = deck.questionAt(place);
    if (!card) continue;
    const knowers = playersFor(place, KNOWN);
    if (knowers === 0) drawn.add(card);
    else {
      passedOver[knowers - 1]?.push(card);
      looks--;
    }
  }
  const cards = [...drawn];
  for (const known of passedOver) cards.push(...known.slice(0, count - cards.length));
  return [...shuffled(cards, random)];
}
