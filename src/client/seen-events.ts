import type { ServerEvent } from '../protocol/messages.js';

const REMEMBERED = 256;

/** The events that a client has emitted, so that none is emitted twice after a reconnection or a repeated datagram. */
export class SeenEvents {
  /** The latest match whose end has not come. */
  match: string | undefined;
  /** The match that is being watched. */
  watched: string | undefined;
  /** An invitation that lasts only seconds, and has not been answered. */
  openInvitation: string | undefined;
  readonly #seen = new Map<string, { byUdp: boolean }>();

  cameByUdp(invitation: string): boolean {
    return this.#seen.get(`invitation ${invitation}`)?.byUdp === true;
  }

  joined(match: string): void {
    if (!this.#seen.has(`end ${match}`)) this.match = match;
  }

  isNew(event: ServerEvent, byUdp: boolean): boolean {
    switch (event.event) {
      case 'invitation': {
        const isFirst = this.#note(`invitation ${event.invitation}`, byUdp);
        if (isFirst && !event.later) this.openInvitation = event.invitation;
        return isFirst;
      }
      case 'invitationWithdrawn':
        // A datagram can bring the invitation after its withdrawal.
        this.#note(`invitation ${event.invitation}`);
        this.closeInvitation(event.invitation);
        return true;
      case 'matchStarted':
        if (event.seat === undefined) {
          this.watched = event.match;
          return true;
        }
        if (this.watched === event.match) this.watched = undefined;
        this.#note(`invitation ${event.match}`);
        this.closeInvitation(event.match);
        this.match = event.match;
        return this.#note(`start ${event.match}`);
      case 'question':
        return this.#note(`question ${event.match} ${event.index}`);
      case 'matchEnded':
      case 'matchCalledOff':
      case 'matchAdjourned':
        if (this.watched === event.match) this.watched = undefined;
        if (event.event === 'matchEnded' && event.watching) return true;
        if (this.match === event.match) this.match = undefined;
        return this.#note(`${event.event === 'matchAdjourned' ? 'pause' : 'end'} ${event.match}`);
      default:
        return true;
    }
  }

  closeInvitation(invitation: string): void {
    if (this.openInvitation === invitation) this.openInvitation = undefined;
  }

  /** Returns whether it is new. */
  #note(key: string, byUdp = false): boolean {
    if (this.#seen.has(key)) return false;
    this.#seen.set(key, { byUdp });
    if (this.#seen.size > REMEMBERED) this.#seen.delete(this.#seen.keys().next().value as string);
    return true;
  }
}
