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
  /** How many requests it is sent at a time. More would wait in its own queue, where they time out. */
  mostAtOnce: number;
  /** The codes under which it may know a language, the closest first. */
  codesFor(language: LanguageTag): string[];
  request(word: string, languages: Languages, settings: TranslationSettings): HttpRequest;
  /** The translations, most trusted first; none if the word is unknown. Throws if the service failed. */
  read(status: number, body: unknown, word: string): string[];
}

export interface LanguageTag {
  base: string;
  /** In capitals, such as `BR`. */
  region?: string;
  /** Whether it is Chinese in traditional characters, for which simplified ones are no right answer. */
  isTraditional: boolean;
}

export function parseLanguage(code: string): LanguageTag {
  const [base = '', ...rest] = code.toLowerCase().split(/[-_]/);
  const isTraditional =
    base === 'zh' && !rest.includes('hans') && rest.some((part) => /^(?:hant|tw|hk|mo)$/.test(part));
  return { base, region: rest.find((part) => /^[a-z]{2}$/.test(part))?.toUpperCase(), isTraditional };
}

/** `pt-BR` and then `pt`. */
export function regionalThenBase({ base, region }: LanguageTag, separator: string): string[] {
  return region ? [base + separator + region, base] : [base];
}

/** A failure other than an outage. `reason` is what the user is told. */
export class Refusal extends Error {
  constructor(
    readonly reason: `translation-${'quota-spent' | 'pair-refused' | 'key-refused' | 'busy'}`,
    message: string,
  ) {
    super(message);
  }
}

export function isRefusal(error: unknown, reason: Refusal['reason']): error is Refusal {
  return error instanceof Refusal && error.reason === reason;
}

/** The services use one status for several faults, so `wordings` tells them apart by their explanation. */
export function failure(
  status: number,
  explanation: unknown,
  wordings: [RegExp, Refusal['reason']][],
): Error {
  const text = typeof explanation === 'string' ? explanation.slice(0, 200) : '';
  const message = `status ${status}${text && `, ${text}`}`;
  const reason =
    status === 429 ? 'translation-quota-spent' : wordings.find(([wording]) => wording.test(text))?.[1];
  return reason && status < 500 ? new Refusal(reason, message) : new Error(message);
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
