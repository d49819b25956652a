import type { Card, Client } from '../src/index.js';

/** A whole deck, which the server hands out a page at a time. */
export async function allCards(client: Client, deck: string): Promise<Card[]> {
  const cards: Card[] = [];
  for (;;) {
    const { entries, total } = await client.request('deck', { deck, offset: cards.length });
    cards.push(...entries);
    if (entries.length === 0 || cards.length >= total) return cards;
  }
}
