import { userLeft } from '../domain/challenges/inbox.js';
import { refusedBy } from '../domain/challenges/operations.js';
import type { Deletion, Separation } from '../domain/operations.js';
import type { Publish } from '../play/notices.js';
import { type Cause, errorFrom } from '../protocol/errors.js';

// These bring the screens of those who are online up to date when a friendship or an account ends.

export function publishSeparation(
  publish: Publish,
  name: string,
  { other, wereFriends, refused }: Separation,
): void {
  publish({ kind: 'separated', name, other });
  for (const invitation of refused) publishWithdrawal(publish, name, invitation, refusedBy(name));
  if (refused.length > 0) publish({ kind: 'inbox', name: other });
  // Someone who is blocked learns only that the friendship has ended, and a stranger learns nothing.
  if (!wereFriends) return;
  publish({ kind: 'event', event: { event: 'friendRemoved', name }, listeners: [other] });
  publish({ kind: 'event', event: { event: 'friendRemoved', name: other }, listeners: [name] });
}

export function publishDeletion(
  publish: Publish,
  { name, friends, challenges, pupils = [] }: Deletion,
): void {
  for (const pupil of pupils) publishDeletion(publish, pupil);
  publish({ kind: 'revoked', name, reason: 'account-deleted' });
  publish({ kind: 'expelled', name, isDeleted: true });
  publish({ kind: 'event', event: { event: 'presence', name, online: false }, listeners: friends });
  publish({ kind: 'event', event: { event: 'friendRemoved', name }, listeners: friends });
  for (const { match, from, to } of challenges) {
    if (from === name) publishWithdrawal(publish, to, match, userLeft(name));
    else publish({ kind: 'inbox', name: from });
  }
}

/** Tells a user that a challenge for later can no longer be accepted. */
export function publishWithdrawal(publish: Publish, to: string, invitation: string, cause: Cause): void {
  publish({
    kind: 'event',
    event: { event: 'invitationWithdrawn', invitation, ...errorFrom(cause).toJSON() },
    listeners: [to],
  });
}
