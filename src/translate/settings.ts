export const SERVICE_NAMES = ['mymemory', 'libretranslate', 'apertium'] as const;
export type ServiceName = (typeof SERVICE_NAMES)[number];

/** Which words go to the service: those without a translation, all, or none. */
export const TRANSLATE_POLICIES = ['missing', 'always', 'never'] as const;
export type TranslatePolicy = (typeof TRANSLATE_POLICIES)[number];

export interface TranslationSettings {
  translator?: ServiceName;
  /** The service's base URL. */
  translatorUrl?: string;
  translatorKey?: string;
  /** MyMemory gives a larger daily allowance to those who name a contact. */
  translatorEmail?: string;
  translate?: TranslatePolicy;
}
