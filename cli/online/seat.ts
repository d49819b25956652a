import type { Client, ServerEvent } from '../../src/index.js';
import type { Screen } from '../screen/screen.js';
import { newsView } from '../views/match.js';
import type { Inbox } from './inbox.js';

/** A player who is online at this terminal. */
export interface Seat {
  me: string;
  client: Client;
  screen: Screen;
  inbox: Inbox;
  json: boolean;
  /** What they type before a command. */
  prefix: string;
}

/** One line of JSON for a script, or text, if there is any, for a person. */
export function show({ screen, json }: Seat, event: object, text?: string): void {
  if (json) screen.print(JSON.stringify(event));
  else if (text !== undefined) screen.print(text);
}

/** The end of a match. Outside its own flow, that is one which the player left or a friend played later. */
export type News = ServerEvent<'matchEnded' | 'matchCalledOff'>;

export function isNews(event: { event: string }): event is News {
  return event.event === 'matchEnded' || event.event === 'matchCalledOff';
}

export function showNews(seat: Seat, news: News): void {
  show(seat, news, newsView(news, seat.prefix));
  // If this is lost, the report is only shown once more.
  seat.client.request('dismiss', { match: news.match }).catch(() => {});
}
