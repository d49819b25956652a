import { effect, signal } from '@preact/signals';
import type { Invitation } from '../../client/model/invitations.js';
import { t } from '../text.js';
import { model } from './connection.js';
import { deviceStorage, tabStorage } from './storage.js';
import { alertTitle } from './title.js';

// Makes an invitation heard: a chime, the tab's title and a notification. Also keeps missed ones over a reload.

const CHIME = { hertz: [660, 880], noteSeconds: 0.18, volume: 0.2, closeAfterMs: 1000 };

export const hasAlerts = signal(deviceStorage.getItem('alerts') !== 'off');
/** A browser offers no notifications to a page that came by plain HTTP from another machine. */
export const notificationPermission = signal(
  isSecureContext && 'Notification' in window ? Notification.permission : undefined,
);

/** The open invitations that have rung, each with its notification. */
const rung = new Map<string, Notification | undefined>();

export function setAlerts(isOn: boolean): void {
  deviceStorage.setItem('alerts', isOn ? 'on' : 'off');
  hasAlerts.value = isOn;
}

export async function askToNotify(): Promise<void> {
  notificationPermission.value = await Notification.requestPermission();
}

// This script is loaded at login, so invitations may be there before it.
const { invitations } = model;
invitations.missed = [...JSON.parse(tabStorage.getItem('missed') ?? '[]'), ...invitations.missed];
let savedMissed = invitations.missed;
effect(update);
model.subscribe(() => {
  update();
  if (invitations.missed === savedMissed) return;
  savedMissed = invitations.missed;
  if (savedMissed.length > 0) tabStorage.setItem('missed', JSON.stringify(savedMissed));
  else tabStorage.removeItem('missed');
});

function update(): void {
  const { received, urgent, waiting, missed } = invitations;
  for (const [id, notification] of rung) {
    if (received.some(({ event }) => event.invitation === id)) continue;
    notification?.close();
    rung.delete(id);
  }
  const fresh = received.filter(({ event }) => !rung.has(event.invitation));
  for (const each of fresh) rung.set(each.event.invitation, hasAlerts.value ? notify(each) : undefined);
  if (hasAlerts.value && fresh.length > 0) chime();

  const open = urgent ?? waiting[0];
  const name = missed.at(-1)?.from;
  const news = open ? headline(open) : name && t('invitation.missed', { name });
  alertTitle.value = hasAlerts.value && news ? t('alerts.tab-title', { news }) : undefined;
}

export function headline({ event: { from: name, later } }: Invitation): string {
  return t(later ? 'invitation.later' : 'invitation.title', { name });
}

function notify(invitation: Invitation): Notification | undefined {
  if (!notificationPermission.value || Notification.permission !== 'granted' || document.hasFocus())
    return undefined;
  try {
    const notification = new Notification(headline(invitation), { tag: invitation.event.invitation });
    notification.onclick = () => focus();
    return notification;
  } catch {
    // Browsers on phones let only a service worker notify.
    return undefined;
  }
}

/** A browser plays it only once the page has been clicked or typed in. */
function chime(): void {
  const audio = new AudioContext();
  for (const [index, frequency] of CHIME.hertz.entries()) {
    const start = index * CHIME.noteSeconds;
    const end = start + 2 * CHIME.noteSeconds;
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(CHIME.volume, start).exponentialRampToValueAtTime(CHIME.volume / 100, end);
    const note = new OscillatorNode(audio, { frequency });
    note.connect(fade).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }
  setTimeout(() => audio.close(), CHIME.closeAfterMs);
}
