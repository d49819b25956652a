import { type OnProgress, partOf } from '../base/progress.js';
import { fold } from '../base/text.js';
import { reverseOf } from '../protocol/deck-names.js';
import { QuizzleError } from '../protocol/errors.js';
import type { Card, Reply } from '../protocol/messages.js';
import { MAX_WORDS_WITH_REVIEWS } from '../protocol/requests/transfer.js';
import { DIRECTIONS, type History } from '../words/anki/history.js';
import { storedWords } from '../words/anki/stored-words.js';
import { tidy } from '../words/spelling.js';
import { batchesOf } from './batches.js';
import type { Client } from './client.js';
import { type DeckToImport, fetchDeck, importDeck, requestPatiently } from './decks.js';
import { unlessRefused } from './refusals.js';

export interface PackageImport extends Reply<'importDeck'> {
  /** How many entries, and how many reviews, were new. */
  added: number;
  reviews: number;
  /** The indexes of the entries that had no answers, and for which the server found none. */
  untranslated: number[];
}

/** The share of an import's time that its entries take. */
const ENTRIES_SHARE = 0.4;
/** The next pieces of a history travel while the server stores one, so that it does not wait for the network. */
const PIECES_UNDER_WAY = 3;

/**
 * Stores a package's entries and then their history. If the deck exists and is not to be replaced, it keeps its cards as
 * they are and gains what is new, so an import that was cut off can be repeated.
 */
export async function importPackage(
  client: Client,
  target: DeckToImport,
  entries: Card[],
  history: History,
  onProgress: OnProgress = () => {},
): Promise<PackageImport> {
  const earlier = await storedDeck(client, target);
  const stored = storedWords(entries, earlier?.cards ?? [], target);
  const fresh = [...entries.keys()].filter((index) => stored[index] === undefined);
  const kept = earlier?.cards ?? [];
  const { untranslated, ...saved } =
    earlier && fresh.length === 0
      ? { deck: earlier.deck, entries: kept.length, untranslated: [] }
      : await importDeck(
          client,
          earlier ? { ...target, deck: earlier.deck, replace: true } : target,
          [...kept, ...fresh.map((index) => entries[index] as Card)],
          (done, total) => onProgress((ENTRIES_SHARE * done) / total),
        );

  const pieces = DIRECTIONS.flatMap((direction) => {
    const words = history[direction].map(({ entry, reviews, isSuspended }) => ({
      word: stored[entry] ?? (entries[entry] as Card).word,
      reviews,
      suspended: isSuspended || undefined,
    }));
    const deck = direction === 'reverse' ? reverseOf(saved.deck) : saved.deck;
    return words.length === 0
      ? []
      : batchesOf(words, MAX_WORDS_WITH_REVIEWS).map((words) => ({ deck, words }));
  });
  const onReviews = partOf(onProgress, ENTRIES_SHARE, 1);
  let reviews = 0;
  let done = 0;
  const unsent = pieces.values();
  const sendRest = async () => {
    for (const piece of unsent) {
      const { added } = await requestPatiently(client, 'importReviews', piece);
      reviews += added;
      await onReviews(++done / pieces.length);
    }
  };
  await Promise.all(Array.from({ length: PIECES_UNDER_WAY }, sendRest));
  return {
    ...saved,
    added: saved.entries - kept.length,
    reviews,
    untranslated: untranslated.map((index) => fresh[index - kept.length] as number),
  };
}

/** The deck that an import adds to, if there is one. */
async function storedDeck(
  client: Client,
  target: DeckToImport,
): Promise<{ deck: string; cards: Card[] } | undefined> {
  const asking = requestPatiently(client, 'importDeck', { ...target, entries: [], more: true });
  if (await unlessRefused('deck-exists', asking)) return undefined;
  const { decks } = await requestPatiently(client, 'decks', {});
  const summary = decks.findLast(({ deck }) => fold(deck) === fold(tidy(target.deck)));
  if (!summary) return undefined;
  const { deck, from, to } = summary;
  if (from !== target.from || to !== target.to)
    throw new QuizzleError('deck-exists', 'anki-other-languages', { deck, from, to });
  return { deck, cards: await fetchDeck(client, deck) };
}
