import { signal } from '@preact/signals';
import { messageOf } from '../../base/failure.js';

const SHOWN_MS = 7000;

export const notices = signal<{ text: string }[]>([]);

export function notify(text: string): void {
  const notice = { text };
  notices.value = [...notices.value.slice(-2), notice];
  setTimeout(() => {
    notices.value = notices.value.filter((each) => each !== notice);
  }, SHOWN_MS);
}

export function complain(error: unknown): void {
  notify(messageOf(error));
}
