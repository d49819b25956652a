import { signal } from '@preact/signals';
import { explain, t } from '../text.js';
import { model } from './connection.js';
import { showToast, toasts } from './toasts.js';
import './toast-place.js';

// Turns the model's notices into toasts, and tells the lists of people when to load again.

/** A class that comes online together sends an event for each friend. */
const BURST_MS = 300;

/** The model's `friendsVersion`, which moves here once for each burst. */
export const friendsVersion = signal(0);
let _burst: ReturnType<typeof setTimeout> | undefined;

model.subscribe((event) => {
  const { notices } = model;
  if (notices.friendsVersion !== friendsVersion.value)
    _burst ??= setTimeout(() => {
      _burst = undefined;
      friendsVersion.value = notices.friendsVersion;
    }, BURST_MS);

  switch (event?.event) {
    case 'matchStarted':
      // On a phone they would cover the game.
      toasts.value = [];
      break;
    case 'matchCalledOff': {
      showToast(t('notice.called-off', { why: explain(event) }));
      notices.dismissReport({ end: event });
      break;
    }
    case 'invitationWithdrawn':
      // A missed one leaves a note, which a toast would cover.
      if (model.invitations.missed.at(-1)?.invitation === event.invitation) break;
      showToast(
        event.code === 'timeout'
          ? t('notice.invitation-expired')
          : t('notice.invitation-withdrawn', { why: explain(event) }),
      );
      break;
    case 'friendAdded':
      showToast(t('notice.friend-added', { name: event.name }), event.name);
      notices.dismissFriend(event.name);
      break;
    case 'friendRemoved':
      toasts.value = toasts.value.filter(({ friend }) => friend !== event.name);
      break;
    case 'roomLeft':
      showToast(explain(event));
  }
});
