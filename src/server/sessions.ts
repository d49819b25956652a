import type { Cancel, Clock } from '../base/clock.js';
import { type Accept, type FrameHandler, SWEEP_MS } from '../net/connection.js';
import type { Player } from '../play/player.js';
import type { QuizzleError } from '../protocol/errors.js';
import type { Frame } from '../protocol/frame.js';
import type { Limits } from './limits.js';
import { Session } from './session.js';

/** Every open connection. One timer looks them all over. */
export class Sessions {
  readonly #all = new Set<Session>();
  #cancelSweep: Cancel | undefined;

  get size(): number {
    return this.#all.size;
  }

  accepting(receive: (session: Session, frame: Frame) => void, closed: (session: Session) => void): Accept {
    const all = this.#all;
    // Connections share a class's methods, whereas closures would add to the memory of each.
    class SessionHandler implements FrameHandler {
      constructor(readonly session: Session) {
        all.add(session);
      }

      receive(frame: Frame): void {
        receive(this.session, frame);
      }

      closed(): void {
        all.delete(this.session);
        closed(this.session);
      }
    }
    return (connection) => new SessionHandler(new Session(connection));
  }

  startSweeping(clock: Clock, isPlaying: (player: Player) => boolean, limits: Limits | undefined): void {
    this.#cancelSweep = clock.after(SWEEP_MS, () => {
      for (const session of this.#all) session.sweep(isPlaying);
      for (const limit of Object.values(limits ?? {})) limit.forgetRested();
      this.startSweeping(clock, isPlaying, limits);
    });
  }

  stopSweeping(): void {
    this.#cancelSweep?.();
  }

  /** Closes connections without giving a reason, so that their clients take it for a lost connection and come back. */
  hangUp(isMeant: (session: Session) => boolean = () => true): void {
    for (const session of this.#all) if (isMeant(session)) session.connection.close();
  }

  closeAll(reason: QuizzleError, except?: Session): void {
    for (const session of this.#all) if (session !== except) session.connection.closeWith(reason);
  }
}
