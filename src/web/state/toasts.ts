import { signal } from '@preact/signals';
import { QuizzleError } from '../../protocol/errors.js';
import { errorText } from '../text.js';

const SHOWN_MS = 7000;

/** `friend` is the user that a toast is about, so that it can be withdrawn. */
export const toasts = signal<{ text: string; friend?: string }[]>([]);

export function showToast(text: string, friend?: string): void {
  const toast = { text, friend };
  toasts.value = [...toasts.value.slice(-2), toast];
  setTimeout(() => {
    toasts.value = toasts.value.filter((each) => each !== toast);
  }, SHOWN_MS);
}

export function showError(error: unknown): void {
  // The page closes its connection only at a logout, and what fails then is not the next user's business.
  if (error instanceof QuizzleError && error.reason === 'connection-closed') return;
  showToast(errorText(error));
}
