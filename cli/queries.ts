import type { Card, Client } from '../src/index.js';
import { cardsView, decksView, friendshipView, friendsView, rankingView, scoreView } from './views.js';

/** Asks the server one thing, for a shell command and for its namesake inside `play`. */
export type Query = (client: Client) => Promise<{ payload: object; text(reader: Reader): string }>;

export interface Reader {
  me?: string;
  /** What this reader types before a command. */
  prefix: string;
}

export const friends: Query = async (client) => {
  const payload = await client.request('friends');
  return { payload, text: ({ prefix }) => friendsView(payload, `${prefix}friends add NAME`) };
};

export function addFriend(name: string): Query {
  return async (client) => ({
    payload: await client.request('addFriend', { name }),
    text: () => friendshipView(name, true),
  });
}

export function removeFriend(name: string): Query {
  return async (client) => ({
    payload: await client.request('removeFriend', { name }),
    text: () => friendshipView(name, false),
  });
}

export const score: Query = async (client) => {
  const payload = await client.request('score');
  return { payload, text: () => scoreView(payload) };
};

export const ranking: Query = async (client) => {
  const payload = await client.request('ranking');
  return { payload, text: ({ me }) => rankingView(payload, me) };
};

export const decks: Query = async (client) => {
  const payload = await client.request('decks');
  return { payload, text: () => decksView(payload) };
};

/** A whole deck, which the server hands out a page at a time. */
export function wholeDeck(deck: string): Query {
  return async (client) => {
    const cards: Card[] = [];
    for (;;) {
      const { entries, total } = await client.request('deck', { deck, offset: cards.length });
      cards.push(...entries);
      if (entries.length === 0 || cards.length >= total) break;
    }
    return { payload: { entries: cards, total: cards.length }, text: () => cardsView(cards) };
  };
}
