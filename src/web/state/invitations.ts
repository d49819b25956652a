import { effect, signal } from '@preact/signals';
import { INVITATION_MS, type Request, type ServerEvent } from '../../protocol/messages.js';
import { beAtLeastGuest } from './account.js';
import { ask, me, onEvent } from './connection.js';
import { notify } from './notices.js';

export type Invitation = ServerEvent<'invitation'> & { endsAt: number };

export const invitations = signal<Invitation[]>([]);
export const awaited = signal<{ name: string; endsAt: number } | undefined>(undefined);

effect(() => {
  if (!me.value) invitations.value = [];
});

onEvent((event) => {
  if (event.event === 'invitation') {
    drop(event.invitation);
    invitations.value = [...invitations.value, { ...event, endsAt: Date.now() + event.expiresInMs }];
  } else if (event.event === 'invitationWithdrawn') {
    drop(event.invitation);
    notify(event.code === 'timeout' ? 'The invitation ran out.' : `The invitation is off: ${event.message}`);
  } else if (event.event === 'matchStarted') drop(event.match);
  else if (event.event === 'friendAdded') {
    notify(`${event.name} added you as a friend.`);
    ask('dismiss', { friend: event.name }).catch(() => {});
  }
});

export async function challenge(request: Request<'challenge'>): Promise<void> {
  await beAtLeastGuest();
  if (request.name && !request.later)
    awaited.value = { name: request.name, endsAt: Date.now() + INVITATION_MS };
  try {
    await ask('challenge', request);
  } finally {
    awaited.value = undefined;
  }
}

export async function respond({ invitation }: Invitation, accept: boolean): Promise<void> {
  drop(invitation);
  await ask('respond', { invitation, accept });
}

function drop(id: string): void {
  invitations.value = invitations.value.filter(({ invitation }) => invitation !== id);
}
