import type { Params, Text } from '../i18n/format.js';
import type { Reason } from './errors.js';

/** The message of a check on a request's field. Valibot's messages are strings, so this one is a `Text` in JSON. */
export function fieldFault(id: Reason, params?: Params): string {
  return JSON.stringify({ id, params } satisfies Text);
}

export function readFieldFault(message: string): Text {
  return JSON.parse(message);
}
