import { signal } from '@preact/signals';
import { baseLanguage } from '../../base/language-tag.js';
import { languageCookie, languageIn } from '../../i18n/language-cookie.js';
import { catalogue } from '../catalogue.js';

/** The address of each language's catalogue, by its code. The build fills it in. */
declare const CATALOGUES: Record<string, string>;

const DEFAULT_LANGUAGE = 'en';

/** For numbers, dates and plurals. It has the browser's region where that is of the same language. */
export const locale = signal(DEFAULT_LANGUAGE);

/** The language that was asked for last. An earlier one's catalogue may arrive after its own. */
let wanted: string | undefined;

export const pageLanguages = () => Object.keys(CATALOGUES);

/** Loads the language that was chosen on this device, or else the first of the browser's that there is a catalogue for. */
export function loadLanguage(): Promise<void> {
  const chosen = languageIn(document.cookie);
  // The cookie is set again at each visit, since Safari keeps one that a script has set for only a week.
  if (chosen && pageLanguages().includes(chosen)) return chooseLanguage(chosen);
  const preferred = navigator.languages.map(baseLanguage);
  return show(preferred.find((each) => pageLanguages().includes(each)) ?? DEFAULT_LANGUAGE);
}

export function chooseLanguage(language: string): Promise<void> {
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 15 has no `cookieStore`.
  document.cookie = languageCookie(language);
  return show(language);
}

async function show(language: string): Promise<void> {
  wanted = language;
  const messages = await (await fetch(CATALOGUES[language] as string)).json();
  if (wanted !== language) return;
  Object.assign(catalogue, messages);
  document.documentElement.lang = language;
  locale.value = navigator.languages.find((tag) => baseLanguage(tag) === language) ?? language;
}
