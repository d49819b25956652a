import { DAY_MS } from '../base/clock.js';
import { dateOf } from '../base/dates.js';
import { type Message, message } from '../i18n/messages.js';
import {
  type AssignmentSummary,
  isFinished,
  type OwnAssignment,
  type WorkProgress,
} from '../protocol/assignments.js';

// The sentences about assignments that the terminal and the page share.

/** The date of `days` from now, on this machine's calendar. */
export function dateIn(days: number): string {
  const now = new Date();
  return dateOf(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + days) / DAY_MS);
}

/** `due` is the date as the reader writes it. */
export function termsLine({ kind, words }: AssignmentSummary, due: string): Message {
  return message('work.terms', { kind, words, due });
}

export function statusLine({ status, progress }: WorkProgress, words: number): Message {
  return message('work.status', { status, progress, words });
}

/** Where a pupil's own assignment stands, with a test's marks once they are out. */
export function ownStatusLine(own: OwnAssignment): Message {
  const { kind, status, right, words } = own;
  if (kind !== 'test' || !isFinished(own)) return statusLine(own, words);
  return right === undefined
    ? message('work.handed-in', { status })
    : message('work.marked', { status, right, words });
}

export function testRules({ minutes, strict }: AssignmentSummary): Message[] {
  return [
    message('test.rules'),
    ...(strict ? [message('test.strict')] : []),
    minutes ? message('test.time-limit', { minutes }) : message('test.no-time-limit'),
  ];
}
