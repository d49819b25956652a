import type { Card } from '../protocol/messages.js';
import type { LaterMatch } from '../study/mailboxes.js';
import type { Terms } from '../study/terms.js';
import type { Judging } from '../words/judge.js';

/** Whom the player who starts a match is up against. */
export type Rival =
  | { kind: 'online'; name: string }
  | { kind: 'bot' }
  /** A friend who will play later. */
  | { kind: 'later'; name: string }
  /** A friend who has played already. */
  | { kind: 'earlier'; name: string; attempts: LaterMatch['attempts'] };

export interface Words {
  cards: Card[];
  judging: Judging;
}

/** All that a match needs to start. */
export interface Plan extends Words {
  match: string;
  player: string;
  rival: Rival;
  terms: Terms;
}

/** Those who sit at the table now, by seat. Any other rival sits after them. */
export function peopleIn({ player, rival }: Pick<Plan, 'player' | 'rival'>): string[] {
  return rival.kind === 'online' ? [player, rival.name] : [player];
}
