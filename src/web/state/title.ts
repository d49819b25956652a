import { effect, signal } from '@preact/signals';
import { t } from '../text.js';

export const screenTitle = signal<string | undefined>(undefined);
/** News for someone who is looking at another tab. It takes the place of the screen's name. */
export const alertTitle = signal<string | undefined>(undefined);

effect(() => {
  const screen = alertTitle.value ?? screenTitle.value;
  if (screen !== undefined) document.title = t('app.title', { screen });
});
