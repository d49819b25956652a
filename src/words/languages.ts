import { AMERICAN_SPELLING, CONTRACTIONS, type Rewrite } from './english-spelling.js';

/** What judging needs to know of one language. Every field sees lower-case text. */
export interface Language {
  /** Articles and the like, which may stand before a word or not. */
  opener?: RegExp;
  /** Makes equally right spellings the same. */
  spellings?: readonly Rewrite[];
  /** How people write the letters that their keyboard lacks, other than by dropping the mark. */
  spelledOut?: Readonly<Record<string, string>>;
}

export interface Languages {
  from: string;
  to: string;
}

/** Of `runs`, each may stand once, in this order. A word that ends in an apostrophe needs no space. */
function opener(...runs: string[]): RegExp {
  const optional = runs.map((run) => {
    const words = run.split(' ').map((word) => (word.endsWith("'") ? `${word} ?` : `${word} `));
    return `(?:${words.join('|').replaceAll('_', ' ')})?`;
  });
  return new RegExp(`^${optional.join('')}(?=.)`);
}

const withMark = (mark: string) => (text: string) => `${text[0]}${mark}`.normalize('NFC');
/** Textbooks mark where an object goes: "to help sb". */
const optional = (placeholders: RegExp): Rewrite => [placeholders, ''];
const NORDIC = { å: 'aa', ø: 'oe' };

const LANGUAGES: Record<string, Language> = {
  en: {
    opener: opener('to', 'the an a'),
    // English accents are a matter of taste: café, cafe.
    spellings: [
      [/[à-ÿ]/g, (letter) => letter.normalize('NFD').charAt(0)],
      optional(/ (?:sb|sth|s o|s th|something|someone|somebody)\b/g),
      ...CONTRACTIONS,
      ...AMERICAN_SPELLING,
    ],
  },
  it: {
    opener: opener("il lo la i gli le l' un uno una un'"),
    // Keyboards without accents taught Italians to write città as citta'.
    spellings: [[/[aeiou]'(?!\p{L})/gu, withMark('\u0300')]],
  },
  es: { opener: opener('el la los las un una unos unas') },
  fr: {
    opener: opener("le la les l' un une des du de_la de_l' se s'"),
    // Since 1990 the circumflex on i and u is optional, except where it tells two words apart.
    spellings: [optional(/ (?:qq?n|qch)\b/g), [/î/g, 'i'], [/(?<!^[dms](?=ûr?$)|^je)û/g, 'u']],
  },
  de: {
    opener: opener('sich der die das den dem ein eine einen'),
    spellings: [[/ß/g, 'ss'], optional(/\b(?:etw|jd[mns]) /g)],
    spelledOut: { ä: 'ae', ö: 'oe', ü: 'ue' },
  },
  pt: { opener: opener('o a os as um uma uns umas') },
  ca: { opener: opener("el la els les l' un una") },
  nl: { opener: opener("de het een 't te") },
  sv: { opener: opener('en ett att') },
  da: { opener: opener('en et at'), spelledOut: NORDIC },
  no: { opener: opener('en ei et å'), spelledOut: NORDIC },
  nb: { opener: opener('en ei et å'), spelledOut: NORDIC },
  el: { opener: opener('ο η το οι τα') },
  // The dotless i is a letter of its own, which a foreign keyboard turns into i as it does an accented one.
  tr: { spellings: [[/ı/g, 'ï']] },
  ru: { spellings: [[/ё/g, 'е']] },
};

const UNKNOWN: Language = {};

/** `pt` for `pt-BR`. */
export function baseLanguage(code: string): string {
  return code.length === 2 ? code : (code.split(/[-_]/)[0] as string);
}

export function languageOf(code: string): Language {
  return LANGUAGES[baseLanguage(code)] ?? UNKNOWN;
}
