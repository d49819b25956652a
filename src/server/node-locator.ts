import type { ParsedRequest } from '../protocol/request.js';
import type { Requester } from './session.js';

/** What players must be in one lobby with: a user, the room or match of a code, or the queue for some settings. */
export type RoutingKey = { kind: 'player' | 'code' | 'queue'; name: string };

/** In a cluster, knows which node's lobby has each routing key. */
export interface NodeLocator {
  /** If the key is at another node, sends the player there to make the request `again`. They have then left this lobby. */
  moveTo(requester: Requester, key: RoutingKey, again: ParsedRequest): Promise<void>;
  /** Leads requests for this code to this node, for as long as the code is in use here. */
  claimCode(code: string): void;
}
