import { effect, signal } from '@preact/signals';
import { isLoopback } from '../../protocol/address.js';
import type { Reply, Request } from '../../protocol/messages.js';
import type { RoomView } from '../../protocol/rooms.js';
import { beAtLeastGuest } from './account.js';
import { ask, me, onArrival, onEvent } from './connection.js';
import { complain, notify } from './notices.js';

export type Room = RoomView & { endsAt: number; names: string[] };

export const room = signal<Room | undefined>(undefined);
export const roomLink = signal('');

effect(() => {
  if (!me.value) room.value = undefined;
});

onEvent((event) => {
  if (event.event === 'room') {
    const names = event.host?.names ?? room.value?.names ?? [];
    room.value = { ...event, names, endsAt: Date.now() + event.remainingMs };
  } else if (event.event === 'roomLeft') {
    forget();
    notify(event.message);
  }
});

onArrival(async (client) => {
  const code = sessionStorage.getItem('room');
  // The link to another room wins.
  if (!code || (linkedCode() || code) !== code) return;
  await client.request('joinRoom', { code }).then(entered, (error) => {
    if (client.isClosed) throw error;
    forget();
    complain(error);
  });
});

/** From a room's link or QR code. */
export function linkedCode(): string {
  return location.pathname.slice(1).toUpperCase();
}

export async function openRoom(request: Request<'openRoom'>): Promise<void> {
  entered(await ask('openRoom', request));
}

export async function joinRoom(code: string, nickname: string): Promise<void> {
  await beAtLeastGuest();
  entered(await ask('joinRoom', { code, nickname: nickname || undefined }));
}

export async function leaveRoom(): Promise<void> {
  // A room that has closed has let everyone go already.
  await ask('leaveRoom').catch(() => {});
  forget();
}

function entered({ code, link }: Reply<'joinRoom'>): void {
  sessionStorage.setItem('room', code);
  history.replaceState(null, '', `/${location.hash}`);
  // Guests come by plain HTTP, which needs no certificate, unless a proxy stands in front.
  const origin = new URL(link).port === location.port ? `http://${location.host}` : location.origin;
  roomLink.value = isLoopback(location.hostname) ? link : `${origin}/${code}`;
}

function forget(): void {
  sessionStorage.removeItem('room');
  room.value = undefined;
}
