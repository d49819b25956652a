import type { Reason } from '../protocol/errors.js';
import type { ServerEvent } from '../protocol/messages.js';

/** A change in the store that someone who is connected must hear of or obey, at whichever node they are. */
export type ServerNotice =
  /** The user's inbox may hold something new. */
  | { kind: 'inbox'; name: string }
  /** Those of the `listeners` who are online are told whether `name` is, or are sent the `event`. */
  | { kind: 'presence'; name: string; listeners: readonly string[] }
  | { kind: 'event'; event: ServerEvent; listeners: readonly string[] }
  /** Ends a user's logins: `only` those of one token, or all `except` those. Both are hashes. */
  | { kind: 'revoked'; name: string; reason: Reason; only?: string; except?: string }
  /** The user was banned or deleted. */
  | { kind: 'expelled'; name: string; isDeleted: boolean }
  /** One has unfriended or blocked the other. */
  | { kind: 'separated'; name: string; other: string };

export type Publish = (notice: ServerNotice) => void;
