import { baseLanguage } from '../words/languages.js';
import { coreOf, withoutAccents } from '../words/spelling.js';

/** `word`, `meaning`, a language's code, or `other:` and the name of a column that holds neither. */
export type Heading = string;

const HEADINGS = {
  word: `word words term terms front question prompt source vocabulary vocab foreign phrase expression original
    lemma headword side1 foreignword parola parole termine vocabolo palabra palabras termino vocabulario mot mots
    terme vocabulaire recto wort worter vokabel vokabeln begriff frage vorderseite woord palavra`,
  meaning: `translation translations meaning meanings definition definitions back answer answers target gloss
    native side2 traduzione significato traduccion significado traduction sens verso reponse ubersetzung
    bedeutung antwort ruckseite vertaling traducao`,
  other: `no nr num number id rank index n note notes comment comments example examples sentence
    examplesentence pos partofspeech type class wordclass gender article plural level tag tags category topic
    unit lesson chapter week pronunciation ipa pinyin romaji reading audio image frequency date score hint
    beispiel beispielsatz wortart artikel lektion esempio ejemplo exemple notas genre`,
};
const LANGUAGES = 'en it es fr de pt nl sv da no fi pl cs ru uk el tr ar he hi ja zh ko la ca ro hu'.split(
  ' ',
);
const NAMED_IN = ['en', 'it', 'es', 'fr', 'de'];

let headings: Map<string, Heading> | undefined;

function knownHeadings(): Map<string, Heading> {
  const known = new Map<string, Heading>();
  for (const locale of NAMED_IN) {
    const names = new Intl.DisplayNames(locale, { type: 'language' });
    for (const code of LANGUAGES) known.set(keyOf(names.of(code) as string), code);
  }
  for (const code of NAMED_IN) known.set(code, code);
  for (const [kind, names] of Object.entries(HEADINGS)) {
    for (const name of names.split(/\s+/)) known.set(name, kind === 'other' ? `other:${name}` : kind);
  }
  return known;
}

function keyOf(text: string): string {
  return withoutAccents(coreOf(text.replaceAll('_', ' '), {}));
}

/** What a column holds, if this cell is a name for it: "Deutsch", "English meaning", "Notes". */
export function headingOf(cell: string): Heading | undefined {
  headings ??= knownHeadings();
  const key = keyOf(cell.slice(0, 60));
  if (key === '#') return 'other:#';
  const whole = headings.get(key.replaceAll(' ', ''));
  if (whole) return whole;
  // The adjective may be inflected: "Deutsches Wort".
  const parts = key
    .split(' ')
    .map((part) => headings?.get(part) ?? headings?.get(part.replace(/e[sr]?$/, '')));
  if (parts.length !== 2 || parts.includes(undefined)) return undefined;
  return parts.find(isOther) ?? parts.find(isLanguage) ?? parts[0];
}

export function isOther(heading: Heading | undefined): boolean {
  return heading?.startsWith('other:') === true;
}

export function isLanguage(heading: Heading | undefined): boolean {
  return heading !== undefined && LANGUAGES.includes(heading);
}

export function names(heading: Heading | undefined, language: string | undefined): boolean {
  return language !== undefined && heading === baseLanguage(language);
}
