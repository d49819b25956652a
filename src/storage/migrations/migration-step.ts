import type { User } from '../../domain/accounts/user.js';
import type { Card } from '../../protocol/messages.js';

export type StoredRecord = [key: string, value: unknown];

export interface MigrationInput {
  users: readonly User[];
  /** The records in the former format. */
  before: { get(key: string): unknown; keys(): Iterable<string>; entries(): Iterable<StoredRecord> };
  /** The records that the step has yielded so far. */
  after: { get(key: string): unknown };
  /** The cards of one of the server's decks, if it has one of that name. */
  builtInCards(deck: string): readonly Card[] | undefined;
}

/**
 * Converts from the format before its own. It holds its own copy of both formats' shapes, and imports none from the
 * domain, which will move on. A cluster's store is converted as a folder too, so a step is written once.
 */
export interface MigrationStep {
  /** Yields every record of the new format. A key may come again, with a later value. */
  convertRecords(input: MigrationInput): Iterable<StoredRecord>;
  /** Converts the first line of a match that a cluster has not finished. */
  convertMatchOpening(opening: unknown): unknown;
}
