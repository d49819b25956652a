import type { Caller } from '../../net/callers.js';
import type { DeckQuery } from '../../play/lobby.js';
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
      /** The match that the player's client believes it is in. */
      match?: string;
      /** The host declines unless the player has a match there, running or recent. */
      isOptional?: boolean;
    }
  /** `moves` counts how often the request has moved its player. If it is given, the home waits for `taken` or `moved`. */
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
  /** Delivers an invitation or, without one, stops repeating the last. */
  | { kind: 'invite'; invitation?: ServerEvent<'invitation'> }
  | { kind: 'takingPart'; isTakingPart: boolean }
  | { kind: 'evicted' }
);

export type ToAll =
  | { kind: 'notice'; notice: ServerNotice }
  /** `previous` is the login that this one replaces. */
  | { kind: 'arrived'; name: string; tag: string; previous: string }
  | { kind: 'departed'; name: string }
  | { kind: 'joined' }
  /** A node is dead, and the sender has taken over its matches. */
  | { kind: 'gone'; node: string };

/** A datagram, in base64, that came to the wrong node or must leave through another. */
export type Relayed = { kind: 'datagram'; bytes: string; peer: UdpAddress; isOutward: boolean };

/** The question goes to all nodes, and each answers the one that asked. */
export type AboutClosedDecks =
  | { kind: 'askClosedDecks'; call: number; account: string; query: DeckQuery }
  | { kind: 'closedDecks'; call: number; decks: string[] };

export type Message = ToHost | ToHome | ToAll | Relayed | AboutClosedDecks;
