import type { ServerEvent } from '../../protocol/messages.js';
import type { Languages } from '../../words/languages.js';
import { deckNameFor } from '../decks/deck-ids.js';

/** What a match is played with, once its request has been checked and its deck found. */
export interface MatchSettings extends Languages {
  mode: string;
  /** It is the plain game, without words. */
  classic?: true;
  /** The map's text. */
  map?: string;
  /** The deck's id. */
  deck: string;
  /** What a user's deck was called at the draw: `owner/name`. */
  deckName?: string;
  level?: number;
  /** Answers are judged strictly. */
  strict?: true;
  /** The letters to offer beside the answer box. */
  letters: string;
  words: number;
  seconds: number;
  /** Whether the points go onto the players' scores. */
  rated: boolean;
  /** It would be rated, but its players have reached the day's limit on points. */
  limited?: true;
}

export function invitationTo(
  invited: string,
  from: string,
  invitation: string,
  { mode, classic, deck, deckName = deck, level, strict, words, seconds, rated, limited }: MatchSettings,
  expiresInMs: number,
): ServerEvent<'invitation'> {
  return {
    event: 'invitation',
    invitation,
    from,
    mode,
    classic,
    deck: deckNameFor(invited, deckName),
    level,
    strict,
    words,
    seconds,
    rated,
    limited,
    expiresInMs,
  };
}

/** Is equal for settings that make the same match. The deck does not matter to a classic game. */
export function settingsKey({
  mode,
  classic,
  map,
  deck,
  level,
  strict,
  words,
  seconds,
}: MatchSettings): string {
  return JSON.stringify([mode, seconds, map, ...(classic ? [] : [deck, level, strict, words])]);
}

/** The settings for two players who have reached the day's limit on points. */
export function limitedSettings(settings: MatchSettings): MatchSettings {
  return { ...settings, rated: false, limited: true };
}
