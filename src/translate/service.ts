import type { Languages } from '../words/languages.js';
import type { TranslationSettings } from './settings.js';

export interface HttpRequest {
  path: string;
  query?: Record<string, string | undefined>;
  /** Makes it a POST. */
  json?: object;
}

/** How to put one word to a translation service, and how to understand what comes back. */
export interface Service {
  defaultUrl: string;
  request(word: string, languages: Languages, settings: TranslationSettings): HttpRequest;
  /** The translations, most trusted first; none if the word is unknown. Throws if the service failed. */
  read(status: number, body: unknown, word: string): string[];
}

/** The service wants to be left alone for a while. */
export class QuotaSpent extends Error {}

export function refusal(status: number, explanation: unknown): Error {
  const message = `status ${status}${typeof explanation === 'string' ? `, ${explanation.slice(0, 200)}` : ''}`;
  return status === 429 ? new QuotaSpent(message) : new Error(message);
}

/** The fields of a reply that may be anything. */
export function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
}

export function translatedText(value: unknown): string {
  const text = fieldsOf(value).translatedText;
  if (typeof text !== 'string') throw new Error('its reply holds no translation');
  return text;
}
