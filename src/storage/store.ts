import type { Outcome } from '../base/work.js';
import type { Database } from './folder/database.js';

export type Asynchronous<Functions> = {
  [Name in keyof Functions]: Functions[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Outcome<Awaited<Result>>>
    : never;
};

export type StoreOperations = Database['operations'] & Database['tasks'];

/** The start and the end of a match. */
export const CAN_WAIT: (keyof StoreOperations)[] = ['draw', 'drawAgain', 'saveResult'];

/**
 * Whole operations on accounts, decks and learning, which resolve once durable. They take effect in the order of the
 * calls, except that later ones may pass one that runs in slices.
 */
export type Store = Asynchronous<StoreOperations>;
