import { effect, signal, untracked } from '@preact/signals';
import { isMatchEnd } from '../../client/model/match.js';
import { Replay } from '../../client/model/replay.js';
import { ensureLogin } from './account.js';
import { me, model, onResume, request, status } from './connection.js';
import { closeLink, linkedId, linkTo, replaceHash } from './links.js';
import { tabStorage } from './storage.js';
import { showError } from './toasts.js';

// Keeps the match that is played or watched over a reload, and holds the replay that is open.

export const replay = signal<Replay | undefined>(undefined);
/** The code in the address, and the match that it has led to. */
let watched: { code: string; match?: string } | undefined;

effect(() => {
  const code = linkedId('watch');
  if (status.value !== 'up' || code === watched?.code) return;
  untracked(() => {
    if (model.isPlaying) forgetWatched();
    else if (code === undefined) leaveMatch();
    else watch(code).catch(showError);
  });
});

effect(() => {
  if (!me.value) closeReplay();
});

// A new connection watches nothing, so the address must be followed again.
onResume(async () => {
  watched = undefined;
});

model.subscribe((event) => {
  if (event?.event === 'matchStarted') {
    closeReplay();
    closeLink('report');
    if (event.seat === undefined) return;
    tabStorage.setItem('match', event.match);
    if (watched) request('unwatch').catch(() => {});
    forgetWatched();
  } else if (event?.event === 'roomLeft') forgetWatched();
  else if (event && isMatchEnd(event)) {
    if (event.match === tabStorage.getItem('match')) tabStorage.removeItem('match');
    if (event.match === watched?.match) forgetWatched();
  }
});

export async function watch(code: string): Promise<void> {
  const wanted = { code };
  watched = wanted;
  try {
    await ensureLogin();
    Object.assign(wanted, await request('watch', { code }));
  } catch (error) {
    forgetWatched();
    throw error;
  }
  if (watched === wanted) replaceHash(linkTo('watch', code));
}

/** Resigns, or stops watching. */
export async function leaveMatch(): Promise<void> {
  forgetWatched();
  await model.leaveMatch();
  if (!model.isPlaying) tabStorage.removeItem('match');
}

export async function openReplay(match: string): Promise<void> {
  const { events } = await request('replay', { match });
  const opened = new Replay(request, events);
  opened.seek(opened.fromMs);
  if (!model.match) replay.value = opened;
}

export function closeReplay(): void {
  replay.value = undefined;
}

function forgetWatched(): void {
  watched = undefined;
  closeLink('watch');
}
