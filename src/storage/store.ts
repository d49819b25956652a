import type { Database } from './folder/database.js';

export type Asynchronous<Functions> = {
  [Name in keyof Functions]: Functions[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

export type StoreOperations = Database['operations'] & Database['tasks'];

/** Whole operations on accounts, decks and learning. They take effect in the order of the calls, and resolve once durable. */
export type Store = Asynchronous<StoreOperations>;
