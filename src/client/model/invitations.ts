import { BOT_NAME, INVITATION_MS, type Request, type ServerEvent } from '../../protocol/messages.js';
import type { SendRequest } from '../client.js';

export interface Invitation {
  readonly event: ServerEvent<'invitation'>;
  /** On the clock of `performance.now`. */
  readonly endsAt: number;
  withdrawal?: ServerEvent<'invitationWithdrawn'>;
}

/** The ways into a match: invitations received, a challenge sent, and the search for a quick match. */
export class Invitations {
  /** Those that can still be accepted, the oldest first. */
  received: Invitation[] = [];
  /** The friend who has yet to answer this player's challenge. */
  sent: { name: string; endsAt: number } | undefined;
  isSearching = false;
  readonly #request: SendRequest;
  readonly #changed: () => void;

  constructor(request: SendRequest, changed: () => void) {
    this.#request = request;
    this.#changed = changed;
  }

  /** The invitation that lasts only seconds, unlike those for later. */
  get urgent(): Invitation | undefined {
    return this.received.findLast(({ event }) => !event.later);
  }

  take(event: ServerEvent): void {
    if (event.event === 'invitation') {
      this.#remove(event.invitation);
      this.received = [...this.received, { event, endsAt: performance.now() + event.expiresInMs }];
    } else if (event.event === 'invitationWithdrawn') {
      const withdrawn = this.#remove(event.invitation);
      if (withdrawn) withdrawn.withdrawal = event;
    } else if (event.event === 'matchStarted' || event.event === 'matchCalledOff') this.#remove(event.match);
  }

  async respond(invitation: Invitation, accept: boolean): Promise<void> {
    this.postpone(invitation);
    await this.#request('respond', { invitation: invitation.event.invitation, accept });
  }

  /** Takes it off the list unanswered. One for later comes again at the next login. */
  postpone({ event }: Invitation): void {
    this.#remove(event.invitation);
    this.#changed();
  }

  /** Resolves to the match, once the challenge is accepted. */
  challenge(request: Request<'challenge'>): Promise<string> {
    return this.#awaitAnswer(request.later ? undefined : request.name, this.#request('challenge', request));
  }

  /** Resolves to the match, or to nothing after `stopSearching`. */
  quick(request: Request<'quick'>): Promise<string | undefined> {
    return this.#search(this.#request('quick', request));
  }

  /** A single rival is invited. After a game of more, or with unknown `rivals`, it counts as a search. */
  rematch(rivals: string[] = []): Promise<string | undefined> {
    const reply = this.#request('rematch');
    if (rivals.length !== 1) return this.#search(reply);
    return this.#awaitAnswer(rivals[0] === BOT_NAME ? undefined : rivals[0], reply);
  }

  async stopSearching(): Promise<void> {
    this.isSearching = false;
    this.#changed();
    await this.#request('cancelQuick');
  }

  async #search(reply: Promise<{ match: string }>): Promise<string | undefined> {
    this.isSearching = true;
    this.#changed();
    try {
      return (await reply).match;
    } catch (error) {
      // Stopping the search makes its request fail.
      if (this.isSearching) throw error;
      return undefined;
    } finally {
      this.isSearching = false;
      this.#changed();
    }
  }

  async #awaitAnswer(name: string | undefined, reply: Promise<{ match: string }>): Promise<string> {
    this.sent = name === undefined ? undefined : { name, endsAt: performance.now() + INVITATION_MS };
    this.#changed();
    try {
      return (await reply).match;
    } finally {
      this.sent = undefined;
      this.#changed();
    }
  }

  #remove(id: string): Invitation | undefined {
    const removed = this.received.find(({ event }) => event.invitation === id);
    this.received = this.received.filter((each) => each !== removed);
    return removed;
  }
}
