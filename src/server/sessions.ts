import type { Cancel, Clock } from '../base/clock.js';
import { type Accept, type FrameHandler, SWEEP_MS } from '../net/connection.js';
import { Sender } from '../net/sender.js';
import type { Player } from '../play/player.js';
import type { QuizzleError } from '../protocol/errors.js';
import type { Frame } from '../protocol/frame.js';
import type { Limits, RateLimit } from './limits.js';
import { Session } from './session.js';

/** Every open connection. One timer looks them all over. */
export class Sessions {
  readonly #all = new Set<Session>();
  readonly #users = new Map<string, Sender>();
  readonly #addresses = new Map<string, Sender>();
  readonly #limits: Limits | undefined;
  readonly #workWeight: number;
  #cancelSweep: Cancel | undefined;

  constructor(limits: Limits | undefined, workWeight = 1) {
    this.#limits = limits;
    this.#workWeight = workWeight;
  }

  get size(): number {
    return this.#all.size;
  }

  senderOf({ user, network }: Session): Sender {
    return user
      ? (this.#users.get(user.name) ?? this.#addSender(this.#users, user.name, this.#limits?.workByUser))
      : (this.#addresses.get(network) ??
          this.#addSender(this.#addresses, network, this.#limits?.workByAddress));
  }

  accepting(receive: (session: Session, frame: Frame) => void, closed: (session: Session) => void): Accept {
    const all = this.#all;
    const senderOf = this.senderOf.bind(this);
    // Connections share a class's methods, whereas closures would add to the memory of each.
    class SessionHandler implements FrameHandler {
      constructor(readonly session: Session) {
        all.add(session);
      }

      receive(frame: Frame): void {
        receive(this.session, frame);
      }

      sender(): Sender {
        return senderOf(this.session);
      }

      closed(): void {
        all.delete(this.session);
        closed(this.session);
      }
    }
    return (connection) => new SessionHandler(new Session(connection));
  }

  startSweeping(clock: Clock, isPlaying: (player: Player) => boolean): void {
    this.#cancelSweep = clock.after(SWEEP_MS, () => {
      for (const session of this.#all) session.sweep(isPlaying);
      for (const limit of Object.values(this.#limits ?? {})) limit.forgetRested();
      for (const senders of [this.#users, this.#addresses])
        for (const [key, sender] of senders) if (sender.checkIdle()) senders.delete(key);
      this.startSweeping(clock, isPlaying);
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

  #addSender(senders: Map<string, Sender>, key: string, work: RateLimit | undefined): Sender {
    const sender = new Sender((ms) => work?.charge(key, ms * this.#workWeight));
    senders.set(key, sender);
    return sender;
  }
}
