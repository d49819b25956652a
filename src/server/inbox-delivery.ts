import type { InboxEvent } from '../domain/challenges/operations.js';
import type { Player } from '../play/player.js';
import type { PlayServices } from '../play/services.js';
import { publicError } from '../protocol/errors.js';

/** Returns a function that sends a user, if they are online here, what waits in their inbox: each item once per login. */
export function inboxDelivery(
  { store, date, reportBug }: Pick<PlayServices, 'store' | 'date' | 'reportBug'>,
  online: (name: string) => Player | undefined,
): (name: string) => void {
  const delivered = new WeakMap<Player, Set<string>>();
  return (name) => {
    if (online(name)?.isGuest !== false) return;
    store.inbox(name, date()).then(
      (events) => {
        const player = online(name);
        if (!player) return;
        const before = delivered.get(player);
        for (const event of events) if (!before?.has(subjectOf(event))) player.tell(event);
        if (events.length > 0) delivered.set(player, new Set(events.map(subjectOf)));
        else delivered.delete(player);
      },
      // The items stay in the store, for the next time.
      (error) => publicError(error, reportBug),
    );
  };
}

function subjectOf(item: InboxEvent): string {
  if (item.event === 'friendAdded') return `added by ${item.name}`;
  return item.event === 'invitation' ? item.invitation : item.match;
}
