import { fold } from '../base/text.js';

/**
 * What both stores offer a feature: JSON values by key, for all that `users.json` leaves out. A value is never edited
 * once stored. If an operation throws, all that it has set is undone.
 */
export interface Records {
  get(key: string): unknown;
  /** Reads many records in one round trip. */
  getAll(keys: string[]): unknown[];
  /** A text that differs whenever the record does, so that what is worked out from a record can be cached. */
  stampOf(key: string): string;
  /** Setting `undefined` removes the record. */
  set(key: string, value: unknown): void;
}

/** The records of one kind. */
export interface Table<Value> {
  get(key: string): Value | undefined;
  getAll(keys: string[]): (Value | undefined)[];
  stampOf(key: string): string;
  set(key: string, value: Value | undefined): void;
}

/** A feature that keeps records about users. */
export interface UserData {
  /** Removes all that the feature holds about a user who is being deleted. */
  forgetUser(user: string): void;
  /** Removes a part if there is too much for one quick `forgetUser`, and returns whether it did. */
  forgetPart?(user: string): boolean;
}

/**
 * Keys are names, so case and Unicode form do not matter. Each record is stored as `[version, value]`: raise a table's
 * `version` with the migration that changes its shape, and a record that was left behind fails instead of being misread.
 */
export function tableIn<Value>(records: Records, kind: string, version = 1): Table<Value> {
  const whole = (key: string) => `${kind}:${fold(key)}`;
  const valueIn = (stored: unknown): Value | undefined => {
    if (stored === undefined) return undefined;
    const { 0: found, 1: value } = stored as [number, Value];
    if (found !== version)
      throw new Error(`A record of the kind "${kind}" has version ${found}, not ${version}.`);
    return value;
  };
  return {
    get: (key) => valueIn(records.get(whole(key))),
    getAll: (keys) => records.getAll(keys.map(whole)).map(valueIn),
    stampOf: (key) => records.stampOf(whole(key)),
    set: (key, value) => records.set(whole(key), value === undefined ? undefined : [version, value]),
  };
}
