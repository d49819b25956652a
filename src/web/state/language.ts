import { signal } from '@preact/signals';
import { catalogue } from '../catalogue.js';
import { deviceStorage } from './storage.js';

/** The address of each language's catalogue, by its code. The build fills it in. */
declare const CATALOGUES: Record<string, string>;

const DEFAULT_LANGUAGE = 'en';
const SAVED = 'language';
const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** For numbers, dates and plurals. It has the browser's region where that is of the same language. */
export const locale = signal(DEFAULT_LANGUAGE);

/** The language that was asked for last. An earlier one's catalogue may arrive after its own. */
let wanted: string | undefined;

export const baseOf = (tag: string) => tag.split('-')[0] as string;

export const pageLanguages = () => Object.keys(CATALOGUES);

/** Loads the language that was chosen on this device, or else the first of the browser's that there is a catalogue for. */
export function loadLanguage(): Promise<void> {
  const preferred = [deviceStorage.getItem(SAVED) ?? '', ...navigator.languages.map(baseOf)];
  return show(preferred.find((each) => pageLanguages().includes(each)) ?? DEFAULT_LANGUAGE);
}

export function chooseLanguage(language: string): Promise<void> {
  deviceStorage.setItem(SAVED, language);
  // Without this the server would have the browser's own language fetched too, at every visit.
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 15 has no `cookieStore`.
  document.cookie = `${SAVED}=${language}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  return show(language);
}

async function show(language: string): Promise<void> {
  wanted = language;
  const messages = await (await fetch(CATALOGUES[language] as string)).json();
  if (wanted !== language) return;
  Object.assign(catalogue, messages);
  document.documentElement.lang = language;
  locale.value = navigator.languages.find((tag) => baseOf(tag) === language) ?? language;
}
