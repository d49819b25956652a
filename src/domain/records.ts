import { fold } from '../base/text.js';

/** Values by key, for all that `users.json` leaves out. A value is plain JSON, and is never edited once stored. */
export interface Records {
  get(key: string): unknown;
  /** For a store that is far away, and is better asked once. */
  getAll?(keys: string[]): unknown[];
  /** For a store that other servers change too: it differs whenever the record does. */
  stampOf?(key: string): string;
  /** No value removes the record. */
  set(key: string, value: unknown): void;
}

export interface Table<Value> {
  get(key: string): Value | undefined;
  getAll(keys: string[]): (Value | undefined)[];
  /** What is worked out from a record may be kept for as long as this stays the same. */
  stampOf(key: string): string;
  set(key: string, value: Value | undefined): void;
}

/** The records of one kind. Keys are names, so case and Unicode form do not matter. */
export function tableIn<Value>(records: Records, kind: string): Table<Value> {
  const whole = (key: string) => `${kind}:${fold(key)}`;
  const get = (key: string) => records.get(whole(key)) as Value | undefined;
  return {
    get,
    getAll: (keys) => (records.getAll?.(keys.map(whole)) as Value[] | undefined) ?? keys.map(get),
    stampOf: (key) => records.stampOf?.(whole(key)) ?? '',
    set: (key, value) => records.set(whole(key), value),
  };
}
