import { fold } from '../base/text.js';

/** Values by key, for all that `users.json` leaves out. A value is plain JSON, and is never edited once stored. */
export interface Records {
  get(key: string): unknown;
  /** No value removes the record. */
  set(key: string, value: unknown): void;
}

export interface Table<Value> {
  get(key: string): Value | undefined;
  set(key: string, value: Value | undefined): void;
}

/** The records of one kind. Keys are names, so case and Unicode form do not matter. */
export function tableIn<Value>(records: Records, kind: string): Table<Value> {
  return {
    get: (key) => records.get(`${kind}:${fold(key)}`) as Value | undefined,
    set: (key, value) => records.set(`${kind}:${fold(key)}`, value),
  };
}
