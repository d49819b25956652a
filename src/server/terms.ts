import { counted, quoted } from '../base/text.js';
import type { Game } from '../games/game.js';
import { GAMES } from '../games/registry.js';
import { QuizzleError } from '../protocol/errors.js';
import { type CheckedRequest, DEFAULT_WORDS } from '../protocol/messages.js';
import type { Deck } from '../words/deck.js';
import type { Decks } from './decks.js';

/** What a challenge proposes. */
export interface Terms {
  mode: string;
  game: Game;
  deck: Deck;
  words: number;
  seconds: number;
}

export function termsOf(request: CheckedRequest<'challenge'>, decks: Decks): Terms {
  const { mode, seconds } = request;
  const game = GAMES.get(mode);
  if (!game) {
    const modes = [...GAMES.keys()].join(', ');
    throw new QuizzleError('invalid-request', `There is no mode ${quoted(mode)}. This server has: ${modes}.`);
  }
  const deck = decks.named(request.deck);
  const words = request.words ?? Math.min(DEFAULT_WORDS, deck.cards.length);
  if (words > deck.cards.length) {
    throw new QuizzleError('invalid-request', `${deck.name} has only ${counted(deck.cards.length, 'word')}.`);
  }
  return { mode, game, deck, words, seconds };
}

export function sameTerms(a: Terms, b: Terms): boolean {
  return a.mode === b.mode && a.deck === b.deck && a.words === b.words && a.seconds === b.seconds;
}
