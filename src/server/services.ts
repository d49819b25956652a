import type { Log } from '../base/failure.js';
import type { Caller } from '../net/callers.js';
import type { Login } from '../protocol/messages.js';
import type { Registration } from '../protocol/registration.js';
import type { Pool } from '../workers/pool.js';
import type { Backups } from './backups.js';
import type { Presence, PresenceServices } from './presence.js';
import type { Sessions } from './sessions.js';

/** What the router and the handlers outside the lobby need. */
export interface Services extends PresenceServices {
  pool: Pool;
  /** A node of a cluster has none. */
  backups?: Backups;
  replays: PresenceServices['replays'] & { find(match: string): Promise<string | undefined> };
  sessions: Sessions;
  presence: Presence;
  openTunnel(caller: Caller): Login['udp'];
  /** Who may make an account just now. */
  registration(): Promise<Registration>;
  log: Log;
  adminKeyHash: string;
}
