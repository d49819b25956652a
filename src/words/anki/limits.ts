import type { QuizzleError } from '../../protocol/errors.js';
import { tooLarge } from '../lists/table.js';

/** Of the database alone. Pictures and sound are never unpacked, so they have no limit. */
export const MAX_COLLECTION_BYTES = 300_000_000;
export const MAX_FILES = 500_000;
/** Of those that go into one deck. */
export const MAX_NOTE_TYPES = 100;
/** The rows of each table. A damaged database can seem to have no end of them. */
export const MAX_TABLE_ROWS = {
  col: 1,
  notetypes: 10_000,
  fields: 100_000,
  templates: 100_000,
  decks: 100_000,
  notes: 300_000,
  cards: 1_000_000,
  revlog: 3_000_000,
};

export function collectionTooLarge(): QuizzleError {
  return tooLarge('anki-too-large', MAX_COLLECTION_BYTES / 1e6);
}
