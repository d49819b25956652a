import { type Random, Shuffle, shuffled } from '../../base/random.js';
import type { Card } from '../../protocol/messages.js';
import type { Deck } from '../../words/deck.js';
import { type DeckMemory, KNOWN, MISSED, type Standings, UNSEEN } from '../learning/deck-memory.js';

/** The most of a duel that missed words may fill. More would make every duel a repeat of the last. */
const SHARE_OF_MISSED = 0.5;
/** The most that words which look like their translation may fill, rounded up, while there are others. */
const SHARE_OF_LOOK_ALIKES = 0.1;
/** These come from the level below the players', which lets one who passed it by luck drop back. */
const SHARE_FROM_BELOW = 0.25;
/** How far a draw looks for a word that suits, before it takes what it has seen. */
const LOOKS_PER_WORD = 30;
const NEWCOMER: Standings = { at: () => UNSEEN, missed: [] };

/**
 * Draws `count` cards, if the deck has them, for players with these memories of the deck: up to half from the words that all of them
 * missed, then words that none of them has got right lately, then those that the fewest have. Without a `level`, the
 * weakest player's is used; if the players are not known yet, the whole deck.
 */
export function drawCards(
  deck: Deck,
  level: number | undefined,
  count: number,
  memories: (DeckMemory | undefined)[],
  random: Random,
  strict = false,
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
    const card = deck.questionAt(place, strict);
    if (card) drawn.add(card);
  }

  let lookAlikesLeft = Math.ceil(count * SHARE_OF_LOOK_ALIKES);
  /** Fills the draw up to `size` from one level, or from the whole deck. */
  const fill = (from: number | undefined, size: number) => {
    if (drawn.size >= size) return;
    const range = deck.rangeOf(from);
    /** The places of the cards that some player knows, grouped by how many do. */
    const known = memories.map((): number[] => []);
    const lookAlikes: Card[] = [];
    const take = (place: number): boolean => {
      const card = deck.cards[place] as Card;
      if (drawn.has(card)) return true;
      const isWanted = !deck.isLookAlikeAt(place) || lookAlikesLeft-- > 0;
      if (isWanted) drawn.add(card);
      else lookAlikes.push(card);
      return isWanted;
    };

    const order = new Shuffle(range.end - range.start, random);
    for (looks = size * LOOKS_PER_WORD; order.left > 0 && drawn.size < size && looks > 0; ) {
      const place = range.start + order.next();
      if (!deck.questionAt(place, strict)) continue;
      const knowers = playersFor(place, KNOWN);
      if (knowers > 0) known[knowers - 1]?.push(place);
      if (knowers > 0 || !take(place)) looks--;
    }
    for (const places of known) for (const place of places) if (drawn.size < size) take(place);
    for (const card of lookAlikes) if (drawn.size < size) drawn.add(card);
  };

  if (level === undefined && deck.levels > 0 && memories.length > 0) {
    const suited = Math.min(...memories.map((memory) => memory?.levelIn(deck) ?? 1));
    if (suited > 1) fill(suited - 1, drawn.size + Math.round((count - drawn.size) * SHARE_FROM_BELOW));
    fill(suited, count);
  }
  fill(level, count);
  return [...shuffled([...drawn], random)];
}
