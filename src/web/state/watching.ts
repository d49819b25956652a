import { computed, effect, untracked } from '@preact/signals';
import { beAtLeastGuest } from './account.js';
import { ask, onArrival, onEvent, status } from './connection.js';
import { hash, replaceHash } from './links.js';
import { isPlaying, match } from './match.js';
import { complain } from './notices.js';

/** The code stays in the address, so that a reload goes on watching. */
const linkedCode = computed(() => /^#watch=(.+)/.exec(hash.value)?.[1]);
/** The match that the address stands for. */
let watched: { code: string; match?: string } | undefined;

effect(() => {
  const code = linkedCode.value;
  if (status.value !== 'up' || code === watched?.code) return;
  untracked(() => (code === undefined || isPlaying() ? stopWatching() : watch(code).catch(complain)));
});

// A client that has given up is replaced by one that watches nothing.
onArrival(async () => {
  watched = undefined;
});

onEvent((event) => {
  const hasEnded = ['matchEnded', 'matchCalledOff', 'matchAdjourned'].includes(event.event);
  if (hasEnded && 'match' in event && event.match === watched?.match) forgetLink();
  else if (event.event === 'matchStarted' ? event.seat !== undefined && watched : event.event === 'roomLeft')
    stopWatching();
});

export async function watch(code: string): Promise<void> {
  const wanted = { code: encodeURIComponent(code) };
  watched = wanted;
  try {
    await beAtLeastGuest();
    Object.assign(wanted, await ask('watch', { code }));
  } catch (error) {
    stopWatching();
    throw error;
  }
  if (watched === wanted) replaceHash(`#watch=${wanted.code}`);
}

export function stopWatching(): void {
  forgetLink();
  if (!isPlaying()) match.value = undefined;
  // A connection that is lost has stopped watching too.
  ask('unwatch').catch(() => {});
}

function forgetLink(): void {
  watched = undefined;
  if (linkedCode.peek() !== undefined) replaceHash('');
}
