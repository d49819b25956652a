import type { Clock } from '../../base/clock.js';
import type { Log } from '../../base/failure.js';
import type { Random } from '../../base/random.js';
import type { Caller } from '../../net/callers.js';
import type { CheckedRequest, Login, RequestName } from '../../protocol/messages.js';
import type { ReplayFiles } from '../../storage/folder/replay-files.js';
import type { Store } from '../../storage/store.js';
import type { Dealer } from '../../translate/dealer.js';
import type { Pool } from '../../workers/pool.js';
import type { Community } from '../community.js';
import type { Directory } from '../directory.js';
import type { Limits } from '../limits.js';
import type { Lobby } from '../lobby.js';
import type { Spread } from '../news.js';
import type { Replier, Requester, Session } from '../session.js';
import type { Sessions } from '../sessions.js';

interface Basics {
  store: Store;
  /** Absent if rate limits are off. */
  limits: Limits | undefined;
  dealer: Dealer;
  clock: Clock;
  random: Random;
}

export interface Services extends Basics {
  pool: Pool;
  replays: Pick<ReplayFiles, 'find'>;
  sessions: Sessions;
  community: Community;
  openTunnel(caller: Caller): Login['udp'];
  log: Log;
  adminKeyHash: string;
  reportBug(bug: unknown): void;
}

export interface LobbyServices extends Basics {
  lobby: Lobby;
  spread: Spread;
  directory?: Directory;
  /** Where a guest's browser finds the page. */
  guestOrigin(): string;
}

/** Answers through `reply`, or throws or rejects with the reason for refusing. */
export type Handler<Name extends RequestName, From = Session> = (
  session: From,
  request: CheckedRequest<Name>,
  reply: Replier<Name>,
) => void | Promise<void>;

export type Handlers<Names extends RequestName = RequestName, From = Session> = {
  [Name in Names]: Handler<Name, From>;
};

/** For a request that later ones on its connection depend on: they wait until the handler is done. */
export function exclusive<Name extends RequestName, From extends Requester = Session>(
  handler: (...args: Parameters<Handler<Name, From>>) => Promise<void>,
): Handler<Name, From> {
  return (session, request, reply) =>
    session.connection.holdFor(handler(session, request, reply).catch((error) => reply.fail(error)));
}
