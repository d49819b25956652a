import { printable } from '../../src/base/text.js';
import {
  type Invitation,
  type MissedInvitation,
  mayBePlayedLater,
} from '../../src/client/model/invitations.js';
import type { ServerEvent } from '../../src/index.js';
import type { Prompt } from '../screen/screen.js';
import { bold, yellow } from '../style.js';

export const MISSED_KEYS = { now: '1', later: '2', dismiss: '0' };

export function alertText({ from, later }: ServerEvent<'invitation'>): string {
  return later ? `${from} has played. Your turn!` : `${from} challenges you!`;
}

/** `how` says what to type. */
export function waitingView(waiting: Invitation[], how: string): string[] {
  const [first] = waiting;
  if (!first) return [];
  const others = waiting.length > 1 ? ` and ${waiting.length - 1} more` : '';
  return [yellow(`Your turn against ${printable(first.event.from)}${others}: ${how}`)];
}

export function urgentView({ event, endsAt }: Invitation): string {
  const seconds = Math.max(0, Math.ceil((endsAt - performance.now()) / 1000));
  return yellow(`${printable(alertText(event))} /accept or /refuse, within ${seconds} s.`);
}

export function missedShortcuts(missed: MissedInvitation): Prompt['shortcuts'] {
  const { now, later, dismiss } = MISSED_KEYS;
  const offers = [
    [now, 'challenge back'],
    ...(mayBePlayedLater(missed) ? [[later, 'for later']] : []),
    [dismiss, 'dismiss'],
  ] as [key: string, meaning: string][];
  const menu = offers.map(([key, meaning]) => `${bold(key)} ${meaning}`).join(' · ');
  return {
    hint: `${yellow(`You missed ${printable(missed.from)}'s challenge.`)} Press ${menu}`,
    keys: offers.map(([key]) => key),
  };
}
