import type { Random } from '../base/random.js';
import type { LaterMatch } from '../domain/challenges/inbox.js';
import type { Draw } from '../domain/challenges/match-setup.js';
import type { Terms } from '../domain/challenges/settings.js';
import { choicesFor } from '../games/choices.js';
import { QuizzleError } from '../protocol/errors.js';
import type { Card } from '../protocol/messages.js';
import type { Dealer } from '../translate/dealer.js';
import type { Judging } from '../words/judge.js';
import { judgingFor } from '../workers/lexicons.js';

/** A rival who does not sit at the table. Their seat is the second. */
export type Absentee =
  | { kind: 'bot' }
  /** A friend who will play later. */
  | { kind: 'later'; name: string }
  /** A friend who has played already. */
  | { kind: 'earlier'; name: string; attempts: LaterMatch['attempts'] };

export interface Words {
  cards: Card[];
  choices?: string[][];
  judging: Judging;
}

/** All that a match needs to start. */
export interface Plan extends Words {
  match: string;
  terms: Terms;
  /** The users and guests, by seat. */
  people: string[];
  absentee?: Absentee;
  /** Another node began it, and may have stored its result. */
  isResumed?: true;
  /** For the game of a room. */
  room?: { nicknames: string[]; ended(): void };
}

/** `isWanted` lets the dealer stop asking a translation service once the match is off. */
export async function dealWords(
  { dealer, random }: { dealer: Dealer; random: Random },
  { terms, pile, others }: Draw,
  isWanted: () => boolean,
): Promise<Words> {
  if (terms.classic) return { cards: [], judging: { from: terms.from, to: terms.to } };
  const [cards, judging] = await Promise.all([dealer.deal(terms, pile, isWanted), judgingFor(terms)]);
  const choices = others && choicesFor(cards, others, judging, random);
  if (choices?.some(({ length }) => length < 2))
    throw new QuizzleError('invalid-request', 'That deck has too few different answers to offer a choice.');
  return { cards, choices, judging };
}
