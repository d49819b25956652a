import type { ServerEvent } from '../../protocol/messages.js';
import type { SendRequest } from '../client.js';
import type { MatchEnd, MatchModel } from './match.js';

export interface ReportNotice {
  end: MatchEnd;
  /** The viewer's, in `end.players`. A spectator has none. */
  seat?: number;
  /** The match as it was last shown here. One that was played earlier or elsewhere has none. */
  match?: MatchModel;
}

/** What waits to be shown to the player. The server repeats some of it at each login, until it is dismissed. */
export class Notices {
  /** The first is the next to show. */
  reports: ReportNotice[] = [];
  /** Those who have added the player as a friend. */
  newFriends: string[] = [];
  /** Goes up whenever the list of friends, their presence or a score may have changed. */
  friendsVersion = 0;
  readonly #request: SendRequest;
  readonly #changed: () => void;

  constructor(request: SendRequest, changed: () => void) {
    this.#request = request;
    this.#changed = changed;
  }

  take(event: ServerEvent): void {
    if (['presence', 'friendAdded', 'friendRemoved', 'matchEnded'].includes(event.event))
      this.friendsVersion++;
    if (event.event === 'friendAdded' || event.event === 'friendRemoved') this.#forgetFriend(event.name);
    if (event.event === 'friendAdded') this.newFriends = [...this.newFriends, event.name];
    // A new match takes the place of the last one's report.
    if (event.event === 'matchStarted') this.reports = this.reports.filter(({ match }) => !match);
  }

  /** The report of a match that was on show goes before those that have waited. */
  addReport(end: MatchEnd, match?: MatchModel): void {
    // The seats of a challenge for later differ between its two turns, so a report's own `seat` counts.
    const seat = end.event === 'matchEnded' ? end.seat : match ? match.started.seat : 0;
    const others = this.reports.filter((each) => each.end.match !== end.match);
    this.reports = match ? [{ end, seat, match }, ...others] : [...others, { end, seat }];
  }

  reportOf(match: string): ReportNotice | undefined {
    return this.reports.find(({ end }) => end.match === match);
  }

  /** For a report that has been shown. */
  dismissReport({ end }: ReportNotice): void {
    this.reports = this.reports.filter((each) => each.end !== end);
    if (end.event !== 'matchAdjourned' && end.later) this.#dismiss({ match: end.match });
    this.#changed();
  }

  /** For a new friend who has been shown. */
  dismissFriend(name: string): void {
    this.#forgetFriend(name);
    this.#dismiss({ friend: name });
    this.#changed();
  }

  #forgetFriend(name: string): void {
    this.newFriends = this.newFriends.filter((each) => each !== name);
  }

  #dismiss(notice: { match: string } | { friend: string }): void {
    // If this request is lost, the notice is only shown once more.
    this.#request('dismiss', notice).catch(() => {});
  }
}
