import type { ServerEvent } from '../protocol/messages.js';
import type { Languages } from '../words/languages.js';
import { deckNameFor } from './deck-ids.js';

/** What a challenge proposes. */
export interface Terms extends Languages {
  mode: string;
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
  { mode, deck, level, words, seconds, rated }: Terms,
  expiresInMs: number,
): ServerEvent<'invitation'> {
  return {
    event: 'invitation',
    invitation,
    from,
    mode,
    deck: deckNameFor(guest, deck),
    level,
    words,
    seconds,
    rated,
    expiresInMs,
  };
}

export function sameTerms(a: Terms, b: Terms): boolean {
  return (['mode', 'deck', 'level', 'words', 'seconds'] as const).every((term) => a[term] === b[term]);
}
