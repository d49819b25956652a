import * as v from 'valibot';
import { QuizzleError } from './errors.js';
import { type Frame, VERSION } from './frame.js';
import { type CheckedRequest, namesByType, REQUESTS, type RequestName } from './messages.js';
import { decodePayload } from './payload.js';

export type ParsedRequest<Name extends RequestName = RequestName> = {
  [Each in Name]: { name: Each; payload: CheckedRequest<Each> };
}[Name];

const names = namesByType(REQUESTS);
const FIRST_ISSUE_ONLY = { abortEarly: true };

/** Checks a frame against the message table. */
export function parseRequest(frame: Frame): ParsedRequest {
  if (frame.version !== VERSION) {
    throw new QuizzleError(
      'unsupported-version',
      `This server speaks protocol version ${VERSION}, not ${frame.version}.`,
    );
  }
  const name = names.get(frame.type);
  if (!name) throw new QuizzleError('invalid-request', `There is no request of type ${frame.type}.`);
  if (frame.id === 0) throw new QuizzleError('invalid-request', 'A request needs an id other than 0.');
  const result = v.safeParse(REQUESTS[name].schema, decodePayload(frame.payload), FIRST_ISSUE_ONLY);
  if (!result.success) {
    const [issue] = result.issues;
    throw new QuizzleError('invalid-request', `In ${name}, "${v.getDotPath(issue)}" ${issue.message}.`);
  }
  return { name, payload: result.output } as ParsedRequest;
}
