import { signal } from '@preact/signals';
import { catalogue } from '../catalogue.js';

/** The address of each language's catalogue, by its code. The build fills it in. */
declare const CATALOGUES: Record<string, string>;

const DEFAULT_LANGUAGE = 'en';

/** For numbers, dates and plurals. It has the browser's region where that is of the same language. */
export const locale = signal(DEFAULT_LANGUAGE);

const baseOf = (tag: string) => tag.split('-')[0] as string;

/** Loads the first of the browser's languages that there is a catalogue for. */
export async function loadLanguage(): Promise<void> {
  const tag = navigator.languages.find((each) => baseOf(each) in CATALOGUES) ?? DEFAULT_LANGUAGE;
  Object.assign(catalogue, await (await fetch(CATALOGUES[baseOf(tag)] as string)).json());
  document.documentElement.lang = baseOf(tag);
  locale.value = tag;
}
