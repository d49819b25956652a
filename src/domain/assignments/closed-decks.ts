import { QuizzleError } from '../../protocol/errors.js';
import { baseLanguage, type Languages } from '../../words/languages.js';
import type { Features } from '../features.js';

/** Who asks, and when. `closed` has the ids of the decks that a match which they are playing closes to them. */
export interface Asker {
  user: string;
  now: number;
  closed?: string[];
}

type Owners = Pick<Features, 'assignments' | 'decks'>;

/** The ids of the decks of the tests that the user is sitting, in both directions. */
export function decksOfTests({ assignments, decks }: Owners, user: string, now: number): string[] {
  return assignments.satBy(user, now).flatMap(({ deck }) => [deck, decks.reverseIdOf(deck)]);
}

/** Throws if the deck with this id is closed to the user. */
export function checkOpen(features: Owners, { user, now, closed = [] }: Asker, id: string): void {
  if (closed.includes(id) || decksOfTests(features, user, now).includes(id))
    throw new QuizzleError('busy', 'deck-closed', { deck: features.decks.nameFor(user, id) });
}

/** Throws if the deck is closed to someone whom the user wants to play with. */
export function checkOpenToRival(features: Owners, { user: name, now }: Asker, id: string): void {
  if (decksOfTests(features, name, now).includes(id))
    throw new QuizzleError('busy', 'rival-sits-test', { name });
}

export function closedDeckOperations(features: Owners) {
  return {
    decksOfTests: (user: string, now: number) => decksOfTests(features, user, now),

    /** For a match or a room that others have started, whose deck the user need not have. */
    checkNotTestedOn: (user: string, id: string, now: number) => checkOpen(features, { user, now }, id),

    /** A translation service knows the answers to any deck in its languages. */
    checkNotTestedIn(user: string, languages: Languages, now: number): void {
      const pairOf = ({ from, to }: Languages) => [from, to].map(baseLanguage).sort().join();
      if (features.assignments.satBy(user, now).some((test) => pairOf(test) === pairOf(languages)))
        throw new QuizzleError('busy', 'translation-closed');
    },
  };
}
