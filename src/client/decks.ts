import { QuizzleError } from '../protocol/errors.js';
import {
  type Card,
  MAX_TRANSLATIONS,
  type Reply,
  type Request,
  type RequestName,
} from '../protocol/messages.js';
import { batchesOf } from './batches.js';
import type { Client } from './client.js';

export type DeckToImport = Pick<Request<'importDeck'>, 'deck' | 'from' | 'to' | 'replace'>;

/** Sends one request of a long run, and waits out the rate limit if it is told to. */
export async function requestPatiently<Name extends RequestName>(
  client: Client,
  name: Name,
  payload: Request<Name>,
): Promise<Reply<Name>> {
  for (;;) {
    try {
      return await client.request<Name>(name, payload);
    } catch (error) {
      const seconds = error instanceof QuizzleError && error.code === 'rate-limited' && error.params.seconds;
      if (typeof seconds !== 'number') throw error;
      await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    }
  }
}

/** A whole deck, which the server hands out a page at a time. */
export async function fetchDeck(client: Client, deck: string, level?: number): Promise<Card[]> {
  const cards: Card[] = [];
  for (;;) {
    const { entries, total } = await requestPatiently(client, 'deck', { deck, level, offset: cards.length });
    cards.push(...entries);
    if (entries.length === 0 || cards.length >= total) return cards;
  }
}

/**
 * Has the server translate the entries that have no answers, then store the deck. Those that it finds no
 * translation for are left out, and returned by their index.
 */
export async function importDeck(
  client: Client,
  deck: DeckToImport,
  entries: readonly Card[],
  onProgress: (translated: number, total: number) => void = () => {},
): Promise<Reply<'importDeck'> & { untranslated: number[] }> {
  const bare = entries.filter(({ answers }) => answers.length === 0).map(({ word }) => word);
  const translated = new Map<string, Card>();
  if (bare.length > 0) {
    // A name that will be refused should not cost a wait, or the service's allowance.
    await requestPatiently(client, 'importDeck', { ...deck, entries: [], more: true });
    onProgress(0, bare.length);
    for (const words of batchesOf(bare, MAX_TRANSLATIONS)) {
      const reply = await client.request('translate', { from: deck.from, to: deck.to, words });
      for (const card of reply.entries) translated.set(card.word, card);
      onProgress(translated.size, bare.length);
    }
  }
  const cards = entries.map((card) =>
    card.answers.length > 0 ? card : { ...card, ...translated.get(card.word) },
  );
  const untranslated = cards.flatMap(({ answers }, index) => (answers.length === 0 ? index : []));
  if (untranslated.length === cards.length && cards.length > 0)
    throw new QuizzleError('translation-failed', 'nothing-translated', { from: deck.from, to: deck.to });

  const batches = batchesOf(cards.filter(({ answers }) => answers.length > 0));
  let offset = 0;
  const send = (batch: Card[], more: boolean) =>
    requestPatiently(client, 'importDeck', { ...deck, entries: batch, offset, more });
  for (const batch of batches.slice(0, -1)) offset = (await send(batch, true)).entries;
  return { ...(await send(batches.at(-1) as Card[], false)), untranslated };
}
