import { effect, signal } from '@preact/signals';
import type { GameRoomView } from '../../protocol/games.js';
import type { Reply, Request } from '../../protocol/messages.js';
import type { RoomCommand, RoomView } from '../../protocol/rooms.js';
import { beAtLeastGuest } from './account.js';
import { ask, me, onArrival, onEvent } from './connection.js';
import { forGuests } from './links.js';
import { complain, notify } from './notices.js';

export type Room = RoomView & { endsAt: number; names: string[] };

export const room = signal<Room | undefined>(undefined);
export const gameRoom = signal<GameRoomView | undefined>(undefined);
export const roomLink = signal('');

effect(() => {
  if (me.value) return;
  room.value = undefined;
  gameRoom.value = undefined;
});

onEvent((event) => {
  if (event.event === 'room') {
    const names = event.host?.names ?? room.value?.names ?? [];
    room.value = { ...event, names, endsAt: Date.now() + event.remainingMs };
  } else if (event.event === 'gameRoom') gameRoom.value = event;
  else if (event.event === 'roomLeft') {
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

export function runRoom(command: RoomCommand, name?: string): Promise<unknown> {
  return ask('runRoom', { command, name });
}

export async function leaveRoom(): Promise<void> {
  // A room that has closed has let everyone go already.
  await ask('leaveRoom').catch(() => {});
  forget();
}

function entered({ code, link }: Reply<'joinRoom'>): void {
  sessionStorage.setItem('room', code);
  history.replaceState(null, '', `/${location.hash}`);
  roomLink.value = forGuests(link);
}

function forget(): void {
  sessionStorage.removeItem('room');
  gameRoom.value = undefined;
  room.value = undefined;
}
