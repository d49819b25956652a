import { baseLanguage } from '../languages.js';
import { coreOf, withoutAccents } from '../spelling.js';
import { DEFINITION, FILLER, LANGUAGE_NAMES, NAMES_BY_ROLE, SCRIPT_NAMES } from './heading-names.js';
import { isDetail, ROLES, type Role } from './roles.js';

/** What a column's name says of it. "Column 2" is a name that says nothing. */
export interface Heading {
  role?: Role;
  language?: string;
  isDefinition?: boolean;
  /** Only some of its words are known, as in "Audio file", so it could be an entry too. */
  isPartial?: boolean;
}

export type HeadingOf = (cell: string) => Heading | undefined;

/** `LANGUAGE_NAMES` has each language's name in these. */
const NAMED_IN = ['en', 'it', 'es', 'fr', 'de'];
const MAX_WORDS = 4;

/** Tells what a column holds, if a cell is a name for it: "Deutsch", "English meaning", "Notes". */
export function headingsIn(listLanguages: (string | undefined)[]): HeadingOf {
  const known = knownNames(listLanguages.flatMap((code) => (code ? baseLanguage(code) : [])));
  // An adjective may be inflected, "Deutsches Wort", and a name numbered: "Meaning2".
  const lookUp = (word: string) =>
    known.get(word) ?? known.get(word.replace(/\d$/, '')) ?? known.get(word.replace(/e[sr]?$/, ''));
  return (cell) => {
    const name = cell.trim().slice(0, 60);
    if (/^(?:#|№|n\.?[°º])$/i.test(name)) return { role: 'ignored' };
    // "Word (French)" says more with its brackets, and "Word (with article)" without.
    const [full, short] = [keyOf(name.replace(/[()[\]/]/g, ' ')), keyOf(name)];
    const heading = headingOfKey(full);
    return full === short || heading?.language ? heading : (headingOfKey(short) ?? heading);
  };

  function headingOfKey(key: string): Heading | undefined {
    const words = key.split(' ');
    const whole = known.get(words.join('')) ?? known.get(words.join('').replace(/\d$/, ''));
    if (whole || words.length > MAX_WORDS + 2) return whole;
    if (words.length === 1) return lookUp(key)?.language && key.length > 5 ? lookUp(key) : undefined;
    // "de" and "en" are languages in "example_de", and fillers in "Mot en anglais".
    const parts = words
      .filter((word, at) => !FILLER.test(word) || (at === words.length - 1 && known.has(word)))
      .map(lookUp);
    return parts.length > MAX_WORDS ? undefined : combined(parts);
  }
}

function combined(parts: (Heading | undefined)[]): Heading | undefined {
  const found = parts.filter((part) => part !== undefined);
  const isPartial = found.length < parts.length;
  if (isPartial && found.length === 0) return undefined;
  const roles = found.map(({ role }) => role);
  const role =
    roles.includes('example') && roles.includes('answer')
      ? 'exampleTranslation'
      : (roles.find((each) => each === 'ignored') ??
        roles.find(isDetail) ??
        roles.find((each) => each === 'answer') ??
        roles.find(Boolean));
  return {
    role,
    language: found.find(({ language }) => language)?.language,
    isDefinition: found.some(({ isDefinition }) => isDefinition),
    isPartial,
  };
}

function knownNames(ownLanguages: string[]): Map<string, Heading> {
  const known = new Map<string, Heading>();
  const add = (name: string, heading: Heading) => {
    const key = keyOf(name).replaceAll(' ', '');
    known.set(key, { ...known.get(key), ...heading });
  };
  for (const [language, names] of Object.entries(LANGUAGE_NAMES))
    for (const name of names.split(' ')) add(name, { language });
  // A list in any other language may name its columns in that one.
  for (const locale of new Set([...NAMED_IN, ...ownLanguages])) {
    const unlisted = NAMED_IN.includes(locale)
      ? ownLanguages.filter((language) => !Object.hasOwn(LANGUAGE_NAMES, language))
      : [...Object.keys(LANGUAGE_NAMES), ...ownLanguages];
    if (unlisted.length === 0) continue;
    const names = new Intl.DisplayNames(locale, { type: 'language' });
    for (const language of unlisted) add(names.of(language) as string, { language });
  }
  for (const [language, names] of Object.entries(SCRIPT_NAMES))
    for (const name of names.split(' ')) add(name, { language, role: 'word' });
  for (const role of ROLES) {
    for (const name of NAMES_BY_ROLE[role].split(/\s+/))
      add(name, { role, isDefinition: DEFINITION.test(name) });
  }
  return known;
}

function keyOf(text: string): string {
  if (/^[a-z\d]+$/.test(text)) return text;
  const spaced = text.replace(/[_.*]/g, ' ').replace(/([a-z])([A-Z])/g, '$1 $2');
  return withoutAccents(coreOf(spaced.replace(/\b([dl])['’]/gi, ''), {}));
}

/** Whether a column with this heading could hold the words or their answers. */
export function isMain(heading: Heading | undefined): boolean {
  return heading?.role !== 'ignored' && !isDetail(heading?.role);
}

export function names(heading: Heading | undefined, language: string | undefined): boolean {
  return language !== undefined && heading?.language === baseLanguage(language);
}
