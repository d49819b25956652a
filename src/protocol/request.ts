import * as v from 'valibot';
import { QuizzleError } from './errors.js';
import { readFieldFault } from './field-fault.js';
import { type Frame, VERSION } from './frame.js';
import { type CheckedRequest, namesByType, REQUESTS, type RequestName } from './messages.js';
import { decodePayload } from './payload.js';

export type ParsedRequest<Name extends RequestName = RequestName> = {
  [Each in Name]: { name: Each; payload: CheckedRequest<Each> };
}[Name];

const MAX_DEPTH = 16;
const [QUOTE, BACKSLASH, OPEN_BRACE, CLOSE_BRACE] = [0x22, 0x5c, 0x7b, 0x7d];

const names = namesByType(REQUESTS);
const FIRST_ISSUE_ONLY = { abortEarly: true };
/** Most reads have the payload `{}`, so the result of checking that is kept for each request. */
const emptyRequests = new Map<RequestName, ParsedRequest>();

/** Checks a frame against the message table. */
export function parseRequest(frame: Frame): ParsedRequest {
  if (frame.version !== VERSION) {
    throw new QuizzleError('unsupported-version', 'wrong-protocol-version', {
      supported: VERSION,
      version: frame.version,
    });
  }
  const name = names.get(frame.type);
  if (!name) throw new QuizzleError('invalid-request', 'unknown-request-type', { type: frame.type });
  if (frame.id === 0) throw new QuizzleError('invalid-request', 'request-without-id');
  if (!isEmptyObject(frame.payload)) return checked(name, frame.payload);
  let request = emptyRequests.get(name);
  if (!request) {
    request = checked(name, frame.payload);
    Object.freeze(request.payload);
    emptyRequests.set(name, request);
  }
  return request;
}

function isEmptyObject(json: Uint8Array): boolean {
  return json.length === 2 && json[0] === OPEN_BRACE && json[1] === CLOSE_BRACE;
}

function checked(name: RequestName, payload: Uint8Array): ParsedRequest {
  if (isNestedTooDeeply(payload))
    throw new QuizzleError('invalid-request', 'payload-too-deep', { limit: MAX_DEPTH });
  const result = v.safeParse(REQUESTS[name].schema, decodePayload(payload), FIRST_ISSUE_ONLY);
  if (!result.success) {
    const [issue] = result.issues;
    throw new QuizzleError('invalid-request', 'bad-field', {
      request: name,
      field: v.getDotPath(issue) ?? '',
      fault: readFieldFault(issue.message),
    });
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
    // Setting the bit 0x20 turns [ and ] into { and }, so that one comparison finds both.
    else depth += Number((byte | 0x20) === OPEN_BRACE) - Number((byte | 0x20) === CLOSE_BRACE);
  }
  return depth > MAX_DEPTH;
}
