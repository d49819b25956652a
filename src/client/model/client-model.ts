import type { ServerEvent } from '../../protocol/messages.js';
import type { SendRequest } from '../client.js';
import { Invitations } from './invitations.js';
import { isMatchEnd, type MatchEnd, MatchModel } from './match.js';
import { Notices } from './notices.js';
import { Observable } from './observable.js';
import { RoomModel } from './room.js';

/**
 * All that a front end shows of one login. Give it each event with `take`. Its listeners hear of every change
 * but those within the running match, which has listeners of its own.
 */
export class ClientModel extends Observable<ServerEvent> {
  /** The match that is being played or watched. When it ends, it moves to `notices.reports`. */
  match: MatchModel | undefined;
  readonly invitations: Invitations;
  readonly notices: Notices;
  readonly room: RoomModel;
  readonly #request: SendRequest;
  /** The match that the player has left, whose report comes when the others have finished. */
  #leftMatch: MatchModel | undefined;

  constructor(request: SendRequest) {
    super();
    const changed = () => this.changed();
    this.#request = request;
    this.invitations = new Invitations(request, changed);
    this.notices = new Notices(request, changed);
    this.room = new RoomModel(request, changed);
  }

  get isPlaying(): boolean {
    return this.match?.role === 'player';
  }

  take(event: ServerEvent): void {
    if (isMatchEnd(event)) this.#endMatch(event);
    else if (event.event === 'matchStarted' && (event.seat !== undefined || event.match !== this.match?.id)) {
      if (event.seat === undefined && this.isPlaying) return;
      this.#leftMatch = undefined;
      this.match = new MatchModel(this.#request, event);
      this.match.isOfRoom = this.room.games?.match === event.match;
    } else if ('match' in event && event.event !== 'room' && event.event !== 'gameRoom') {
      if (event.match === this.match?.id) this.match.take(event);
      return;
    } else if (event.event === 'roomLeft' && this.match && !this.isPlaying) this.leaveMatch();
    if (event.event === 'gameRoom' && this.match && event.match === this.match.id) this.match.isOfRoom = true;
    for (const part of [this.invitations, this.notices, this.room]) part.take(event);
    this.changed(event);
  }

  /** Resigns from the match, or stops watching it. */
  async leaveMatch(): Promise<void> {
    const { match } = this;
    if (match?.role === 'player') {
      await match.resign();
      this.#leftMatch = match;
    } else {
      // A connection that is lost has stopped watching too.
      this.#request('unwatch').catch(() => {});
    }
    if (this.match === match) this.match = undefined;
    this.changed();
  }

  /** For when the login ends. */
  reset(): void {
    this.match = this.#leftMatch = undefined;
    this.invitations.received = [];
    this.invitations.missed = [];
    this.notices.reports = [];
    this.notices.newFriends = [];
    this.room.forget();
  }

  #endMatch(end: MatchEnd): void {
    const match = [this.match, this.#leftMatch].find((each) => each?.id === end.match && !each.end);
    if (match === this.match) this.match = undefined;
    match?.take(end);
    // A spectator who has just stopped watching may still be sent the end.
    if (match || end.event !== 'matchEnded' || !end.watching) this.notices.addReport(end, match);
  }
}
