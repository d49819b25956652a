import type { Caller } from '../../net/callers.js';
import type { ServerNotice } from '../../play/notices.js';
import type { UdpAddress } from '../../protocol/datagram.js';
import type { ErrorPayload } from '../../protocol/errors.js';
import type { LobbyRequest, ServerEvent } from '../../protocol/messages.js';
import type { ParsedRequest } from '../../protocol/request.js';

// What nodes tell each other. A *visit* is a login at one node, its *home*, taking part in the lobby of
// one node, its *host*. The two may be the same.

export type ForwardedRequest = ParsedRequest<LobbyRequest>;

export type ToHost = { visit: string } & (
  | {
      kind: 'enter';
      name: string;
      isOnline: boolean;
      caller: Caller;
      /** The one that their client believes it is in. */
      match?: string;
      /** Only if this lobby has something of theirs. */
      isOptional?: boolean;
    }
  /** With `moves`, the count that it has caused so far, their home waits for `taken` or `moved`. */
  | { kind: 'ask'; call: number; request: ForwardedRequest; moves?: number; isDatagram?: true }
  | { kind: 'congested'; isCongested: boolean }
  | { kind: 'leave' }
);

export type ToHome = { visit: string } & (
  | { kind: 'entered'; match?: string }
  | { kind: 'declined' }
  | { kind: 'event'; type: number; json: string }
  | { kind: 'reply'; call: number; json: string }
  | { kind: 'refusal'; call: number; error: ErrorPayload }
  | { kind: 'taken' }
  | { kind: 'moved'; node: string; again: ForwardedRequest }
  /** Without an invitation: the last one need not be repeated any more. */
  | { kind: 'invite'; invitation?: ServerEvent<'invitation'> }
  | { kind: 'takingPart'; isTakingPart: boolean }
  | { kind: 'evicted' }
);

export type ToAll =
  | { kind: 'notice'; notice: ServerNotice }
  /** `previous` is the login that this one replaces. */
  | { kind: 'arrived'; name: string; mark: string; previous: string }
  | { kind: 'departed'; name: string }
  | { kind: 'joined' }
  /** The sender has taken over its matches. */
  | { kind: 'gone'; node: string };

/** In base64: one that came to the wrong node, or must leave through another. */
export type Relayed = { kind: 'datagram'; bytes: string; peer: UdpAddress; isOutward: boolean };

export type Message = ToHost | ToHome | ToAll | Relayed;
