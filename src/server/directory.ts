import type { ParsedRequest } from '../protocol/request.js';
import type { Requester } from './session.js';

/** Where players meet: with a user, in the room or match of a code, or in the queue for some terms. */
export type Place = { kind: 'player' | 'code' | 'queue'; name: string };

/** In a cluster, knows which node's lobby has each place. */
export interface Directory {
  /** If the place is at another node, sends the player there to make the request `again`. They have then left this lobby. */
  meet(requester: Requester, place: Place, again: ParsedRequest): Promise<void>;
  /** Resolves to whether the code is this node's, as it then is for as long as it is in use. */
  reserve(code: string): Promise<boolean>;
}
