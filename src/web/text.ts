import { computed } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { messageOf } from '../base/failure.js';
import { modeTitle } from '../games/titles.js';
import { formatterFor, type Params } from '../i18n/format.js';
import type { Message, MessageId } from '../i18n/messages.js';
import { forwardOf, isReversed } from '../protocol/deck-names.js';
import { type Explanation, QuizzleError } from '../protocol/errors.js';
import { SHOWN_ANSWERS } from '../protocol/types.js';
import { catalogue } from './catalogue.js';
import { locale } from './state/language.js';

// Everything that the page says goes through this file.

/** The names of the built-in decks. The build fills them in. */
declare const BUILT_IN_DECKS: string[];

const format = computed(() => formatterFor(catalogue, locale.value));
const languageNames = computed(() => new Intl.DisplayNames(locale.value, { type: 'language' }));

export function t(message: MessageId | Message, params?: Params): string {
  if (typeof message !== 'string') return t(message.id, message.params);
  // Every message that names a deck, a server's error too, calls that placeholder `deck`.
  const deck = params?.deck;
  return format.value(message, typeof deck === 'string' ? { ...params, deck: deckTitle(deck) } : params);
}

/** A sentence with elements in it, such as a link or a name in `<bdi>`. */
export function rich(id: MessageId, elements: Record<string, ComponentChildren>, params: Params = {}) {
  return format.value(id, params, elements);
}

/** A server that is newer than this page may give a reason that the catalogue lacks. */
export function explain({ reason, params, message }: Explanation): string {
  return reason in catalogue ? t(reason as MessageId, params) : message;
}

export function errorText(error: unknown): string {
  return error instanceof QuizzleError ? explain(error) : messageOf(error);
}

export function gameTitle({ mode, classic }: { mode: string; classic?: boolean }): string {
  return classic ? t('game.classic', { title: modeTitle(mode) }) : t(modeTitle(mode));
}

export function languageName(code: string): string {
  try {
    return languageNames.value.of(code.replaceAll('_', '-')) ?? code;
  } catch {
    // A deck may carry a code that only its translation service knows.
    return code;
  }
}

export function direction({ from, to }: { from: string; to: string }): string {
  return t('deck.direction', { from: languageName(from), to: languageName(to) });
}

/** A built-in deck goes by its languages. */
export function deckTitle(deck: string): string {
  if (isReversed(deck)) return t('deck.reversed', { deck: forwardOf(deck) });
  if (!BUILT_IN_DECKS.includes(deck)) return deck;
  const [from = '', to = ''] = deck.split('-').map(languageName);
  return t('deck.built-in', { from, to });
}

export function meanings(answers: string[] = []): string {
  return answers.slice(0, SHOWN_ANSWERS).join(', ');
}

export function dateAndTime(iso: string): string {
  return new Date(iso).toLocaleString(locale.value, { dateStyle: 'medium', timeStyle: 'short' });
}
