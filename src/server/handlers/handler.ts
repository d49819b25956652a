import type { Clock } from '../../base/clock.js';
import type { Log } from '../../base/failure.js';
import type { Random } from '../../base/random.js';
import type { CheckedRequest, Login, RequestName } from '../../protocol/messages.js';
import type { ReplayFiles } from '../../store/replay-files.js';
import type { Store } from '../../store/store.js';
import type { Dealer } from '../../translate/dealer.js';
import type { Caller } from '../../transport/callers.js';
import type { Pool } from '../../workers/pool.js';
import type { Limits } from '../limits.js';
import type { Lobby } from '../lobby.js';
import type { Replier, Session } from '../session.js';
import type { Sessions } from '../sessions.js';

export interface Services {
  store: Store;
  pool: Pool;
  replays: ReplayFiles;
  sessions: Sessions;
  openTunnel(caller: Caller): Login['udp'];
  /** Absent if rate limits are off. */
  limits: Limits | undefined;
  log: Log;
  lobby: Lobby;
  dealer: Dealer;
  adminKeyHash: string;
  /** Where a guest's browser finds the page. */
  guestOrigin(): string;
  clock: Clock;
  random: Random;
  reportBug(bug: unknown): void;
}

/** Answers through `reply`, or throws or rejects with the reason for refusing. */
export type Handler<Name extends RequestName> = (
  session: Session,
  request: CheckedRequest<Name>,
  reply: Replier<Name>,
) => void | Promise<void>;

export type Handlers<Names extends RequestName = RequestName> = { [Name in Names]: Handler<Name> };

/** For a request that later ones on its connection depend on: they wait until the handler is done. */
export function exclusive<Name extends RequestName>(
  handler: (...args: Parameters<Handler<Name>>) => Promise<void>,
): Handler<Name> {
  return (session, request, reply) =>
    session.connection.holdFor(handler(session, request, reply).catch((error) => reply.fail(error)));
}
