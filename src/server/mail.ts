import type { Clock } from '../base/clock.js';
import type { Mail } from '../domain/challenges/inbox.js';
import { publicError } from '../protocol/errors.js';
import type { Store } from '../storage/store.js';
import type { Player } from './session.js';

/** Gives a user, if they are online, the invitations and reports that the store holds for them: each once per login. */
export type DeliverMail = (name: string) => void;

export function mailDelivery(
  { store, clock, reportBug }: { store: Store; clock: Clock; reportBug(bug: unknown): void },
  online: (name: string) => Player | undefined,
): DeliverMail {
  const delivered = new WeakMap<Player, Set<string>>();
  return (name) => {
    if (online(name)?.isGuest !== false) return;
    store.collectMail(name, clock.now()).then(
      (events) => {
        const player = online(name);
        if (!player || events.length === 0) return;
        const before = delivered.get(player);
        for (const event of events) if (!before?.has(subjectOf(event))) player.tell(event);
        delivered.set(player, new Set(events.map(subjectOf)));
      },
      // The mail stays in the store, for the next time.
      (error) => publicError(error, reportBug),
    );
  };
}

function subjectOf(mail: Mail): string {
  if (mail.event === 'friendAdded') return `added by ${mail.name}`;
  return mail.event === 'invitation' ? mail.invitation : mail.match;
}
