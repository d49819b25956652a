import type { ServerEvent } from '../../protocol/messages.js';
import type { Languages } from '../../words/languages.js';
import { deckNameFor } from '../decks/deck-ids.js';

/** What a challenge proposes. */
export interface Terms extends Languages {
  mode: string;
  /** Without words. */
  classic?: true;
  /** Its text. */
  map?: string;
  /** Its id. */
  deck: string;
  level?: number;
  /** Those to offer beside the answer box. */
  letters: string;
  words: number;
  seconds: number;
  /** Whether the points go onto the players' scores. */
  rated: boolean;
}

export function invitationTo(
  guest: string,
  from: string,
  invitation: string,
  { mode, classic, deck, level, words, seconds, rated }: Terms,
  expiresInMs: number,
): ServerEvent<'invitation'> {
  return {
    event: 'invitation',
    invitation,
    from,
    mode,
    classic,
    deck: deckNameFor(guest, deck),
    level,
    words,
    seconds,
    rated,
    expiresInMs,
  };
}

/** The same for the same match. The deck does not matter to a classic game. */
export function termsKey({ mode, classic, map, deck, level, words, seconds }: Terms): string {
  return JSON.stringify([mode, seconds, map, ...(classic ? [] : [deck, level, words])]);
}
