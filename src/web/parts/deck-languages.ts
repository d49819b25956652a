import { forwardOf, isReversed } from '../../protocol/deck-names.js';
import { request } from '../state/connection.js';
import type { Direction } from './card-details.js';
import { useLoaded } from './hooks.js';

/** Finds the languages of words that come with only their deck's name. A deck that is not the user's gives none. */
export function useDeckLanguages(): (deck?: string) => Direction {
  // The words can be read without their languages, so a failure is not shown.
  const [listed] = useLoaded(() => request('decks').catch(() => undefined));
  return (deck = '') => {
    const { from, to } = listed?.decks.find((each) => each.deck === forwardOf(deck)) ?? {};
    return isReversed(deck) ? { from: to, to: from } : { from, to };
  };
}
