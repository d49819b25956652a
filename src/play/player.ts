import { isGuestName } from '../domain/accounts/names.js';
import type { Connection } from '../net/connection.js';
import type { OutgoingFrame } from '../protocol/frame.js';
import { EVENTS, type Reply, type RequestName, type ServerEvent } from '../protocol/messages.js';
import type { Encoded } from '../protocol/payload.js';

/** The one answer that a request gets. It may come long after the handler returned. */
export interface Replier<Name extends RequestName> {
  ok(payload: Reply<Name> | Encoded<Reply<Name>>): void;
  fail(error: unknown): void;
}

/** Answers any request whose reply comes when its match starts. */
export type MatchReplier = Pick<Replier<'challenge'>, 'ok' | 'fail'>;

/** A user's or guest's login on one connection. */
export class Player {
  constructor(
    /** As it was registered. */
    readonly name: string,
    public tokenHash: string,
    readonly isOnline: boolean,
    /** The id that its client gave itself, if any. */
    readonly client: string | undefined,
    readonly connection: Pick<Connection, 'send' | 'isCongested'>,
  ) {}

  get isGuest(): boolean {
    return isGuestName(this.name);
  }

  tell(event: ServerEvent): void {
    this.connection.send(eventFrame(event));
  }
}

let latest: { event: ServerEvent; frame: OutgoingFrame } | undefined;

/** An event that goes to many players in a row is encoded once. */
export function eventFrame(event: ServerEvent): OutgoingFrame {
  if (event !== latest?.event) {
    const { event: name, ...fields } = event;
    latest = { event, frame: { type: EVENTS[name].type, id: 0, payload: JSON.stringify(fields) } };
  }
  return latest.frame;
}
