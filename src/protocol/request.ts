import * as v from 'valibot';
import { QuizzleError } from './errors.js';
import { type Frame, VERSION } from './frame.js';
import { type CheckedRequest, namesByType, REQUESTS, type RequestName } from './messages.js';
import { decodePayload, isEmptyPayload } from './payload.js';

export type ParsedRequest<Name extends RequestName = RequestName> = {
  [Each in Name]: { name: Each; payload: CheckedRequest<Each> };
}[Name];

const MAX_DEPTH = 16;
const [QUOTE, BACKSLASH, OPEN_BRACE, CLOSE_BRACE] = [0x22, 0x5c, 0x7b, 0x7d];

const names = namesByType(REQUESTS);
const FIRST_ISSUE_ONLY = { abortEarly: true };
/** What an empty payload comes to, by request. */
const defaults = new Map<RequestName, ParsedRequest>();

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
  if (!isEmptyPayload(frame.payload)) return checked(name, frame.payload);
  let request = defaults.get(name);
  if (!request) {
    request = checked(name, frame.payload);
    Object.freeze(request.payload);
    defaults.set(name, request);
  }
  return request;
}

function checked(name: RequestName, payload: Uint8Array): ParsedRequest {
  if (isNestedTooDeeply(payload))
    throw new QuizzleError('invalid-request', `The payload is nested more than ${MAX_DEPTH} deep.`);
  const result = v.safeParse(REQUESTS[name].schema, decodePayload(payload), FIRST_ISSUE_ONLY);
  if (!result.success) {
    const [issue] = result.issues;
    throw new QuizzleError('invalid-request', `In ${name}, "${v.getDotPath(issue)}" ${issue.message}.`);
  }
  return { name, payload: result.output } as ParsedRequest;
}

function isNestedTooDeeply(json: Uint8Array): boolean {
  let depth = 0;
  let isInString = false;
  for (let at = 0; at < json.length && depth <= MAX_DEPTH; at++) {
    const byte = json[at] as number;
    if (byte === QUOTE) isInString = !isInString;
    else if (isInString) at += Number(byte === BACKSLASH);
    // A square bracket is a curly one less 0x20.
    else depth += Number((byte | 0x20) === OPEN_BRACE) - Number((byte | 0x20) === CLOSE_BRACE);
  }
  return depth > MAX_DEPTH;
}
