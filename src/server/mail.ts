import type { Clock } from '../base/clock.js';
import { publicError } from '../protocol/errors.js';
import type { Store } from '../store/store.js';
import type { Presence } from './presence.js';

/** Gives a user, if they are online, the invitations and reports that the store holds for them. */
export type DeliverMail = (name: string) => void;

export function mailDelivery(
  { store, clock, reportBug }: { store: Store; clock: Clock; reportBug(bug: unknown): void },
  presence: Presence,
): DeliverMail {
  return (name) => {
    if (!presence.find(name)) return;
    store.collectMail(name, clock.now()).then(
      (events) => {
        for (const event of events) presence.find(name)?.tell(event);
      },
      // The mail stays in the store, for the next time.
      (error) => publicError(error, reportBug),
    );
  };
}
