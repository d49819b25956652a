import * as v from 'valibot';
import { fieldFault } from '../field-fault.js';

/** How the server and the client treat a request, apart from its handler. */
export interface Traits {
  /**
   * For a request whose work grows with its payload or with what is stored: what it counts as in the rate limit, where
   * a `ranking` is 1. It is `serial`, its measured time is charged too, and its jobs take turns with other senders'.
   */
  cost?: number;
  /** It carries a password, token or key, so neither end lets it cross a network in the clear. */
  secret?: true;
  /**
   * What a client does if the connection drops before the reply. `repeat` is harmless to send again. `match` may have
   * started a match, which the reconnection then reveals. Without either, the request fails as `interrupted`.
   */
  retry?: 'repeat' | 'match';
  /** It logs the connection in. */
  logsIn?: true;
  /** The connection's later requests wait until its handler is done: they depend on it, or it may take long. */
  serial?: true;
  /** Only a connection that has sent the admin's key may send it. */
  admin?: true;
  /**
   * It is handled in the player's lobby, which in a cluster may be at another node, and is `serial`. `direct` never moves the player,
   * so later requests need not wait for it. `afterWrites` reads the store there, so the connection's earlier changes
   * must land first.
   */
  lobby?: 'plain' | 'direct' | 'afterWrites';
}

/** Carries a payload's type in a table; nothing exists at run time. */
export const shape = <T>() => undefined as T;

/** The comment above each entry is its row in docs/protocol.md. */
export function request<
  Fields extends v.ObjectEntries,
  Reply,
  const Own extends Traits = Record<never, never>,
>(type: number, fields: Fields, reply: Reply, traits?: Own) {
  return {
    type,
    schema: v.object(fields, fieldFault('field-missing')),
    reply,
    traits: (traits ?? {}) as Own,
  };
}
