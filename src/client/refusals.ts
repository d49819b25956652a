import { type ErrorCode, QuizzleError } from '../protocol/errors.js';

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is QuizzleError {
  return error instanceof QuizzleError && codes.includes(error.code);
}

/** Resolves to nothing if the request is refused with `code`, which the caller expects. */
export function unlessRefused<Reply>(code: ErrorCode, request: Promise<Reply>): Promise<Reply | undefined> {
  return request.catch((error) => {
    if (!hasCode(error, code)) throw error;
    return undefined;
  });
}
