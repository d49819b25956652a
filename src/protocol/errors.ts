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

export interface ErrorPayload {
  code: ErrorCode;
  message: string;
}

/** An expected failure, with a sentence meant for the player. Any other exception is a bug. */
export class QuizzleError extends Error {
  override readonly name = 'QuizzleError';

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }

  toJSON(): ErrorPayload {
    return { code: this.code, message: this.message };
  }
}

/** What a player may be told of an exception. A bug's details go to `reportBug` alone. */
export function publicError(error: unknown, reportBug: (bug: unknown) => void): QuizzleError {
  if (error instanceof QuizzleError) return error;
  reportBug(error);
  return new QuizzleError('internal-error', 'Something went wrong in the server; its log has the details.');
}

export function errorFrom(payload: unknown): QuizzleError {
  const { code, message } = payload as ErrorPayload;
  return new QuizzleError(code, message);
}

export function tlsRequired(): QuizzleError {
  return new QuizzleError(
    'tls-required',
    'A password or token may not cross a network in the clear. Connect with TLS, or with HTTPS.',
  );
}

export function shuttingDown(): QuizzleError {
  return new QuizzleError('shutting-down', 'The server is shutting down.');
}
