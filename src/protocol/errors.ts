import { errors } from '../i18n/en/errors.js';
import { formatterFor, type Params } from '../i18n/format.js';

export const ERROR_CODES = [
  'invalid-request',
  'unsupported-version',
  'too-large',
  'rate-limited',
  'name-taken',
  'not-registered',
  'wrong-password',
  'already-online',
  'not-logged-in',
  'banned',
  'tls-required',
  'login-ended',
  'login-overdue',
  'unknown-user',
  'already-friends',
  'not-friends',
  'offline',
  'busy',
  'refused',
  'timeout',
  'unknown-invitation',
  'unknown-match',
  'unknown-room',
  'unknown-class',
  'unknown-assignment',
  'unknown-deck',
  'deck-exists',
  'unknown-word',
  'quota-exceeded',
  'translation-failed',
  'storage-failed',
  'shutting-down',
  'internal-error',
  // The client library raises these itself; they never travel.
  'no-server',
  'untrusted-server',
  'connection-lost',
  'interrupted',
  'replaced',
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

/** Names the exact cause, of which a `code` may have many. It is the id of the error's message in a catalogue. */
export type Reason = keyof typeof errors;

/** An error as it is stored: it holds no sentence, so that it can be worded later in any language. */
export interface Cause {
  code: ErrorCode;
  reason: Reason;
  params: Params;
}

/** `message` is in English. A client can word the error itself from `reason` and `params`. */
export interface ErrorPayload extends Cause {
  message: string;
}

const inEnglish = formatterFor(errors);

/** An expected failure, which the player is told. Any other exception is a bug. */
export class QuizzleError extends Error {
  override readonly name = 'QuizzleError';

  constructor(
    readonly code: ErrorCode,
    readonly reason: Reason,
    readonly params: Params = {},
    message = inEnglish(reason, params),
  ) {
    super(message);
  }

  toJSON(): ErrorPayload {
    return { code: this.code, message: this.message, reason: this.reason, params: this.params };
  }
}

/** Why a connection or a seat was lost, for the events that have no error code. */
export type Explanation = Omit<ErrorPayload, 'code'>;

export function explanation(reason: Reason, params: Params = {}): Explanation {
  return { message: inEnglish(reason, params), reason, params };
}

/** What a player may be told of an exception. A bug's details go to `reportBug` alone. */
export function publicError(error: unknown, reportBug: (bug: unknown) => void): QuizzleError {
  if (error instanceof QuizzleError) return error;
  reportBug(error);
  return new QuizzleError('internal-error', 'server-bug');
}

export function errorFrom(payload: unknown): QuizzleError {
  const { code, reason, params, message } = payload as ErrorPayload;
  return new QuizzleError(code, reason, params, message);
}

export function tlsRequired(): QuizzleError {
  return new QuizzleError('tls-required', 'secret-in-the-clear');
}

export function shuttingDown(): QuizzleError {
  return new QuizzleError('shutting-down', 'server-stopping');
}
