import { type Message, message } from '../i18n/messages.js';

// These go by a mode's name alone, so that a screen can name a game without loading it.

export function modeTitle(mode: string): Message {
  return message('mode-title', { mode });
}

export function modeSummary(mode: string): Message {
  return message('mode-summary', { mode });
}
