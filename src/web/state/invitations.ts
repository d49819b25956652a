import { effect, signal } from '@preact/signals';
import { BOT_NAME, INVITATION_MS, type Request, type ServerEvent } from '../../protocol/messages.js';
import { beAtLeastGuest } from './account.js';
import { ask, me, onEvent } from './connection.js';
import { notify } from './notices.js';

export type Invitation = ServerEvent<'invitation'> & { endsAt: number };

export const invitations = signal<Invitation[]>([]);
export const awaited = signal<{ name: string; endsAt: number } | undefined>(undefined);
export const isSeeking = signal(false);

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
  await waitFor(request.later ? undefined : request.name, ask('challenge', request));
}

/** After a game of more than two, the server looks for anyone. */
export function rematch(rivals: string[]): Promise<void> {
  const [rival] = rivals;
  return rivals.length > 1
    ? seek(ask('rematch'))
    : waitFor(rival === BOT_NAME ? undefined : rival, ask('rematch'));
}

export function quick(request: Request<'quick'>): Promise<void> {
  return seek(ask('quick', request));
}

export async function stopSeeking(): Promise<void> {
  isSeeking.value = false;
  await ask('cancelQuick');
}

async function seek(pairing: Promise<unknown>): Promise<void> {
  isSeeking.value = true;
  try {
    await pairing;
  } catch (error) {
    // Stopping makes the request fail, which is no news.
    if (isSeeking.value) throw error;
  } finally {
    isSeeking.value = false;
  }
}

async function waitFor(name: string | undefined, acceptance: Promise<unknown>): Promise<void> {
  if (name) awaited.value = { name, endsAt: Date.now() + INVITATION_MS };
  try {
    await acceptance;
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
