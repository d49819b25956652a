import type { Client, QuizzleError, ServerEvent } from '../../src/index.js';
import type { Screen } from '../screen/screen.js';
import { green, yellow } from '../style.js';
import { friendAddedView } from '../views/people.js';

export type Happening =
  ServerEvent | { event: 'line'; text: string } | { event: 'endOfInput' } | { event: 'aborted' };

export type EventFilter = (event: ServerEvent) => boolean;

/** What the server says and what the player types, as one queue, so that each flow reads top to bottom. */
export class Inbox {
  readonly #screen: Screen;
  #events: ServerEvent[] = [];
  #closeReason: QuizzleError | undefined;
  #wake = () => {};

  constructor(client: Client, screen: Screen) {
    this.#screen = screen;
    client.onAny((event) => {
      // It needs no answer, so it is shown whatever the player is doing.
      if (event.event === 'friendAdded') {
        screen.note(friendAddedView(event.name));
        client.request('dismiss', { friend: event.name }).catch(() => {});
      }
      this.#events.push(event);
      this.#wake();
    });
    client.onConnection((isConnected) =>
      screen.note(isConnected ? green('Connected again.') : yellow('The connection was lost. Trying again…')),
    );
    client.closed.then((reason) => {
      this.#closeReason = reason;
      this.#wake();
    });
  }

  /**
   * Events come first, and lines are taken only under a prompt. Events that are not `wanted` wait for
   * a later call, and `signal` ends the wait. Throws once the connection is gone.
   */
  async next({
    prompt,
    wanted = () => true,
    signal,
  }: {
    prompt?: string;
    wanted?: EventFilter;
    signal?: AbortSignal;
  } = {}): Promise<Happening> {
    for (;;) {
      const at = this.#events.findIndex(wanted);
      const [event] = at < 0 ? [] : this.#events.splice(at, 1);
      if (event) return event;
      if (this.#closeReason) throw this.#closeReason;
      this.#screen.prompt(prompt === undefined ? undefined : { text: prompt });
      const text = prompt === undefined ? undefined : this.#screen.takeLine();
      if (text !== undefined) {
        this.#screen.prompt(undefined);
        return text === null ? { event: 'endOfInput' } : { event: 'line', text };
      }
      if (signal?.aborted) return { event: 'aborted' };
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        this.#screen.onInput = resolve;
        if (signal) signal.onabort = () => resolve();
      });
    }
  }

  get hasEvents(): boolean {
    return this.#events.length > 0;
  }

  holds(name: ServerEvent['event']): boolean {
    return this.#events.some(({ event }) => event === name);
  }

  /** Takes those that have come, without waiting. */
  takeAll<Event extends ServerEvent>(wanted: (event: ServerEvent) => event is Event): Event[] {
    const taken = this.#events.filter(wanted);
    this.#events = this.#events.filter((event) => !wanted(event));
    return taken;
  }

  /** For an event that the next flow should see. */
  putBack(event: ServerEvent): void {
    this.#events.unshift(event);
  }
}

export const noEvent: EventFilter = () => false;

/** An invitation and the match that follows it share an id. */
export function about(id: string): EventFilter {
  // A room names its match too, but that is for the room's own flow.
  return (event) =>
    event.event === 'gameRoom'
      ? false
      : 'match' in event
        ? event.match === id
        : 'invitation' in event && event.invitation === id;
}
