import type { AccountOperations } from '../accounts/operations.js';

export type Asynchronous<Operations> = {
  [Name in keyof Operations]: Operations[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Result>
    : never;
};

/** Whole operations on the accounts. They take effect in the order of the calls, and resolve once durable. */
export type Store = Asynchronous<AccountOperations>;
