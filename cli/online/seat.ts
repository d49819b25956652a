import type { Client } from '../../src/index.js';
import type { Screen } from '../screen/screen.js';
import type { Inbox } from './inbox.js';

/** A player who is online at this terminal. */
export interface Seat {
  me: string;
  client: Client;
  screen: Screen;
  inbox: Inbox;
  json: boolean;
}

/** One line of JSON for a script, or text, if there is any, for a person. */
export function show({ screen, json }: Seat, event: object, text?: string): void {
  if (json) screen.print(JSON.stringify(event));
  else if (text !== undefined) screen.print(text);
}
