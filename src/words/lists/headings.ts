import { baseLanguage } from '../languages.js';
import { coreOf, withoutAccents } from '../spelling.js';

/** `word`, `meaning`, a language's code, `other:NAME` for a column that holds neither, or `unnamed:NAME`. */
export type Heading = string;

const HEADINGS = {
  word: `word words term terms front question prompt vocabulary vocab phrase expression original
    lemma headword side1 foreignword parola parole termine vocabolo palabra palabras termino vocabulario mot mots
    terme vocabulaire recto wort worter vokabel vokabeln begriff frage vorderseite woord palavra fremdsprache verb infinitive noun
    слово słowo 単語 单词`,
  meaning: `translation translations meaning meanings definition definitions back answer answers gloss
    side2 traduzione significato traduccion significado traduction sens verso reponse ubersetzung
    bedeutung antwort ruckseite vertaling traducao перевод tłumaczenie 意味 意思`,
  other: `no nr num number id rank index n note notes comment comments example examples sentence
    examplesentence pos partofspeech type class wordclass gender article plural level tag tags category topic
    unit lesson chapter week pronunciation ipa pinyin romaji reading audio image frequency date score hint
    beispiel beispielsatz wortart artikel lektion esempio ejemplo exemple notas genre`,
};
const LANGUAGES = 'en it es fr de pt nl sv da no fi pl cs ru uk el tr ar he hi ja zh ko la ca ro hu'.split(
  ' ',
);
const NAMED_IN = ['en', 'it', 'es', 'fr', 'de'];

/** In a heading these say nothing of which column is which: "Target language", "Column 2", "Word in French". */
const FILLER = /^(?:in|the|en|language|source|target|native|foreign|column|field|side|\d)$/;

export type HeadingOf = (cell: string) => Heading | undefined;

/** Tells what a column holds, if a cell is a name for it: "Deutsch", "English meaning", "Notes". */
export function headingsIn(listLanguages: (string | undefined)[]): HeadingOf {
  const known = new Map<string, Heading>();
  const nameOf = (locale: string, codes: string[]) => {
    const names = new Intl.DisplayNames(locale, { type: 'language' });
    for (const code of codes) known.set(keyOf(names.of(code) as string).replaceAll(' ', ''), code);
  };
  const own = listLanguages.flatMap((code) => (code ? baseLanguage(code) : []));
  for (const locale of new Set([...NAMED_IN, ...own])) nameOf(locale, [...LANGUAGES, ...own]);
  for (const code of NAMED_IN) known.set(code, code);
  for (const [kind, names] of Object.entries(HEADINGS)) {
    for (const name of names.split(/\s+/)) known.set(keyOf(name), kind === 'other' ? `other:${name}` : kind);
  }
  return (cell) => {
    const key = keyOf(cell.slice(0, 60));
    if (key === '#') return 'other:#';
    const whole = known.get(key.replaceAll(' ', ''));
    const words = key.split(' ');
    if (whole || words.length === 1) return whole;
    // The adjective may be inflected: "Deutsches Wort".
    const parts = words
      .filter((word) => !FILLER.test(word))
      .map((word) => known.get(word) ?? known.get(word.replace(/e[sr]?$/, '')));
    if (parts.length > 2 || parts.includes(undefined)) return undefined;
    return parts.find(isOther) ?? parts.find(isLanguage) ?? parts[0] ?? `unnamed:${key}`;
  };
}

function keyOf(text: string): string {
  return withoutAccents(coreOf(text.replaceAll('_', ' '), {}));
}

export function isOther(heading: Heading | undefined): boolean {
  return heading?.startsWith('other:') === true;
}

export function isLanguage(heading: Heading | undefined): boolean {
  return heading !== undefined && /^[a-z]{2,3}$/.test(heading);
}

export function names(heading: Heading | undefined, language: string | undefined): boolean {
  return language !== undefined && heading === baseLanguage(language);
}
