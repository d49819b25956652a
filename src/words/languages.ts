import { baseLanguage } from '../base/language-tag.js';
import { AMERICAN_SPELLING, CONTRACTIONS, type Rewrite } from './english-spelling.js';
import { CONVENTIONS } from './notation/conventions.js';
import { type Grammar, grammarOf } from './notation/grammar.js';

export { baseLanguage };

/** What judging needs to know of one language's spelling. Every field sees lower-case text. */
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

/** A word that ends in an apostrophe needs no space. In English an article may follow "to". */
function openerFor({ code, articles, reflexives, infinitive }: Grammar): RegExp | undefined {
  const runs = [[...infinitive], [...articles.keys(), ...reflexives]];
  const optional = (code === 'en' ? runs : [runs.flat().sort((a, b) => b.length - a.length)]).map(
    (run) => `(?:${run.map((word) => (word.endsWith("'") ? `${word} ?` : `${word} `)).join('|')})?`,
  );
  return runs.flat().length > 0 ? new RegExp(`^${optional.join('')}(?=.)`) : undefined;
}

/** Writes out the placeholders in a phrase: "to help sb". */
function placeholdersFor({ placeholders }: Grammar): Rewrite[] {
  const short = [...placeholders].filter(([spelling, full]) => spelling !== full && !spelling.endsWith('.'));
  const byKey = new Map(short.map(([spelling, full]) => [spelling.replace(/[.-]/g, ' '), full]));
  const keys = [...byKey.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(`(?:^(?=\\S+ )| )(?:${keys.join('|')})(?= |$)`, 'g');
  return keys.length > 0 ? [[pattern, (found) => found.replace(/\S.*/, (key) => byKey.get(key) ?? key)]] : [];
}

const withMark = (mark: string) => (text: string) => `${text[0]}${mark}`.normalize('NFC');

/** Each of `others` is how another keyboard types the letter at its place in `own`. */
function sameLetters(others: string, own: string): Rewrite {
  return [new RegExp(`[${others}]`, 'g'), (letter) => own.charAt(others.indexOf(letter))];
}

const TONE_MARKS = ['', '\u0304', '\u0301', '\u030C', '\u0300', ''];
/** "lao3" for "lǎo". The mark goes on a or e, on the o of ou, or else on the last vowel. */
function withToneMark(syllable: string): string {
  const mark = TONE_MARKS[Number(syllable.slice(-1))];
  const letters = syllable.slice(0, -1).replace('v', 'ü');
  return letters.replace(/[ae]|o(?=u)|[iouü](?![aeiouü])/, (vowel) => vowel + mark).normalize('NFC');
}

const NORDIC = { spelledOut: { å: 'aa', ø: 'oe' } };
const DIGITS = sameLetters('٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹', '01234567890123456789');
const CHINESE: Language = {
  spellings: [
    // The colon of "nu:3" has become a space.
    [/[nl]u (?=e?[1-5])/g, (found) => `${found[0]}ü`],
    [/[aeiouüv]{1,3}(?:ng?|r)?[0-5]/g, withToneMark],
    sameLetters('ăĕĭŏŭɑ', 'ǎěǐǒǔa'),
  ],
};
const ARABIC_SCRIPT: Language = {
  spellings: [sameLetters('يىك', 'ییک'), DIGITS, [/\u200C/g, ' '], [/\u0640/g, '']],
};
const HEBREW_SCRIPT: Language = {
  spellings: [
    [/׳/g, "'"],
    [/״|''/g, ' '],
  ],
};

const SPELLING: Record<string, Language> = {
  // English accents are a matter of taste: café, cafe.
  en: {
    spellings: [
      [/[à-ÿ]/g, (letter) => letter.normalize('NFD').charAt(0)],
      [/\d,(?=\d{3}(?!\d))/g, (found) => found.charAt(0)],
      ...CONTRACTIONS,
      ...AMERICAN_SPELLING,
    ],
  },
  // Keyboards without accents taught Italians to write città as citta'.
  it: { spellings: [[/[aeiou]'(?!\p{L})/gu, withMark('\u0300')]] },
  // Since 1990 the circumflex on i and u is optional, except where it tells two words apart.
  fr: {
    spellings: [
      [/î/g, 'i'],
      [/^[dms]ûr?$|^jeû|û/g, (found) => (found === 'û' ? 'u' : found)],
    ],
  },
  de: { spellings: [[/[ßβ]/g, 'ss']], spelledOut: { ä: 'ae', ö: 'oe', ü: 'ue' } },
  ca: { spellings: [[/l[·•∙‧]l/g, 'l l']] },
  da: NORDIC,
  no: NORDIC,
  nb: NORDIC,
  ro: { spellings: [sameLetters('şţǎ', 'șță')] },
  hu: { spellings: [sameLetters('õôûũ', 'őőűű')] },
  hr: { spellings: [sameLetters('ð', 'đ')] },
  // Keyboards differ in which vowel of "oa", "oe" and "uy" takes the tone: hòa, hoà.
  vi: {
    spellings: [
      sameLetters('ð', 'đ'),
      [
        /[òóỏõọ][ae]|[ùúủũụ]y/g,
        (found) =>
          found
            .normalize('NFD')
            .replace(/(.)(.)(.)/, '$1$3$2')
            .normalize('NFC'),
      ],
    ],
  },
  la: { spellings: [sameLetters('j', 'i')] },
  ja: { spelledOut: { ā: 'aa', ē: 'ei', ī: 'ii', ō: 'ou', ū: 'uu' } },
  // The dotless i is a letter of its own, which a foreign keyboard turns into i as it does an accented one.
  tr: { spellings: [sameLetters('ıșǧ', 'ïşğ')] },
  ru: { spellings: [sameLetters('ёë', 'ее')] },
  he: HEBREW_SCRIPT,
  yi: HEBREW_SCRIPT,
  fa: ARABIC_SCRIPT,
  ur: ARABIC_SCRIPT,
  ar: { spellings: [sameLetters('یک', 'يك'), DIGITS, [/\u0640/g, '']] },
  zh: CHINESE,
  cmn: CHINESE,
};

const LANGUAGES = new Map(
  Object.keys({ ...CONVENTIONS, ...SPELLING, nn: {} }).map((code): [string, Language] => {
    const grammar = grammarOf(code);
    const spellings = [...placeholdersFor(grammar), ...(SPELLING[code]?.spellings ?? [])];
    return [
      code,
      {
        ...SPELLING[code],
        opener: openerFor(grammar),
        spellings: spellings.length > 0 ? spellings : undefined,
      },
    ];
  }),
);
const UNKNOWN: Language = {};

export function languageOf(code: string): Language {
  return LANGUAGES.get(baseLanguage(code)) ?? UNKNOWN;
}
