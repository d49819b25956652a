import { isEnglishForm } from '../notation/english-forms.js';

// Tells what a column holds from its values, where its header does not say.

const NUMBER_OR_DATE = /^[\d\s.,:/%#)T+-]+$/;
const FILE_OR_ID =
  /^(?:https?:\/\/\S+|\S+\.(?:mp3|ogg|wav|m4a|jpe?g|png|gif|svg|webp)|[\da-f-]{16,}|true|false)$/i;
const GRAMMAR =
  /^\(?(?:(?:n|noun|v|vb|verb|vt|vi|adj|adjective|adv|adverb|prep|preposition|conj|conjunction|pron|pronoun|interj|interjection|num|det|art|phrase|expression|nomen|substantiv|adjektiv|nom|verbe|adjectif|adverbe|sustantivo|verbo|adjetivo|adverbio|sostantivo|aggettivo|avverbio|m|f|nt|nm|nf|masc|fem|masculine|feminine|neuter|pl|sg|der|die|das|el|il|lo|la|le|l')[\s.,/)]*){1,3}$/i;
const LEVEL = /^(?:[abc][12]|n[1-5]|hsk ?\d)$/i;
const ENDING = /^[¨"]?-[¨"]?\p{L}{0,4}$|^¨/u;
const IPA = /^\/.+\/$|^\[.+\]$|[ɐ-ɘɚ-ʯˈˌː]|[a-z][əθ].*[ðŋæ]/;
/** Phrase books spell a sound out, with its stress in capitals: "mehr-SEE". */
const RESPELLING = /[a-z]-[A-Z]{2}|[A-Z]{2}-[a-z]/;
const HAN = /\p{sc=Han}/u;
const JAPANESE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const KANA = /^[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Bopomofo}ーˊˇˋ˙〜～\p{P}\s]+$/u;
const TONE = /[āēīōūǖáéíóúǘǎěǐǒǔǚàèìòùǜ]|[a-zü][1-5]/i;
const PINYIN_SYLLABLE = /(?:[zcs]h|[b-df-hj-np-tw-z])?[aeiouv]{1,3}(?:(?:ng|n|r)(?![aeiouv]))?[1-5]?/g;
const ROMAJI_SYLLABLE = /(?:ss?h|[ct]?ch|t?ts|([kstp])\1|[kgnhbpmr]y|[kgsztdnhfbpmyrwj])?[aeiou]|n/g;
/** A Cyrillic, Greek or Hangul letter, then the Latin ones with which its transliterations start. */
const FIRST_LETTERS =
  `аa бb вvw гgh дd еeyj жzj зzs иiyj іi кk лl мm нn оoa пp рr сs тt уu фf хkhxc цtcz чct шs щs эe юyji яyji
  αae βvb γgy δdt εei ζz ηieh θt ιi κkc λl μmb νnd ξxk οoih πp ρr σs τt υiyuh φfp χchk ψp ωo
  ᄀgk ᄁkg ᄂn ᄃdt ᄄtd ᄅrl ᄆm ᄇbp ᄈpb ᄉs ᄊs ᄋaeiouwy ᄌjc ᄍj ᄎc ᄏk ᄐt ᄑp ᄒh`.split(/\s+/);
const SENTENCE = /\S \S+.*[.!?…]["”»]?$|.{4}[。！？]$/u;
const ABBREVIATION_AT_END = /[ ,](?:[mfnvo]|pl|sg|sth|sb|etw|jdn|jdm|qn|qc|Akk|Dat|Gen|abl|acc)\.$/;
const LATIN = /\p{sc=Latin}/u;
/** Only so much of a value is looked at. */
export const SAMPLE_LENGTH = 200;
const STEM_LETTERS = 4;

/** A column's first values. The columns of one table have them in the same rows, so some are empty. */
export type Values = string[];

/** The share of the filled values that pass the test. */
function shareOf(values: Values, test: (value: string, row: number) => boolean): number {
  const filled = values.filter(Boolean).length;
  return filled && values.filter((value, row) => value && test(value, row)).length / filled;
}

const mostly = (pattern: RegExp, share: number) => (values: Values) =>
  shareOf(values, (value) => pattern.test(value)) >= share;

export function isNumberOrDate(text: string): boolean {
  return NUMBER_OR_DATE.test(text);
}

export const areNumbers = mostly(NUMBER_OR_DATE, 0.9);
export const areFilesOrIds = mostly(FILE_OR_ID, 0.9);
export const areGrammar = mostly(GRAMMAR, 0.8);
export const areLevels = mostly(LEVEL, 0.9);
export const areEndings = mostly(ENDING, 0.5);
export const areLatin = mostly(LATIN, 0.5);
const areIpa = mostly(IPA, 0.4);
const areRespellings = mostly(RESPELLING, 0.5);
const areKana = mostly(KANA, 0.9);
const haveHan = mostly(HAN, 0.2);
const areJapanese = mostly(JAPANESE, 0.8);
const haveLetters = mostly(/\p{L}/u, 0.5);
const haveScholarsMarks = mostly(/[āīūḥṣṭḍṇṃẓʿʾ]/, 0.4);
const haveTones = mostly(TONE, 0.5);

export function isSentence(text: string): boolean {
  // On a text with no such end, the pattern's time grows with the square of its length.
  const hasEnd = /[.!?…]["”»]?$|[。！？]$/.test(text.slice(-2));
  const end = text.slice(-SAMPLE_LENGTH);
  return hasEnd && SENTENCE.test(end) && !ABBREVIATION_AT_END.test(end);
}

export function areSentences(values: Values): boolean {
  return shareOf(values, isSentence) >= 0.6;
}

const startWithCapitals = mostly(/^[¿¡]?\p{Lu}\S* /u, 0.9);
const areLong = mostly(/ \S+ |[.!?]$/, 0.6);

/** Sentences beside short words, even without a full stop or the word itself: "Ich ging nach Hause". */
export function areClausesBeside(values: Values, words: Values): boolean {
  return startWithCapitals(values) && areLong(values) && !areLong(words) && !startWithCapitals(words);
}

/** IPA; or kana, pinyin or other Latin letters beside the script that they spell out. */
export function areReadings(values: Values, others: Values[]): boolean {
  if (areIpa(values) || areRespellings(values)) return true;
  if (others.some((other) => areTransliterationsOf(values, other))) return true;
  if (areKana(values)) return others.some((other) => haveHan(other) && !areSentences(other));
  if (haveTones(values) && others.some(haveHan) && consistOf(values, PINYIN_SYLLABLE)) return true;
  return (
    others.some(areJapanese) && (consistOf(values, ROMAJI_SYLLABLE) || consistOf(values, PINYIN_SYLLABLE))
  );
}

/** They start with their word's sound and are about as long, or else have the marks that scholars use. */
function areTransliterationsOf(values: Values, words: Values): boolean {
  if (!areLatin(values) || areLatin(words) || !haveLetters(words)) return false;
  const soundsAlike = (value: string, row: number) => {
    const [latin, word] = [lettersOf(value), lettersOf(words[row] ?? '')];
    const starts = FIRST_LETTERS.find((letters) => letters[0] === word[0])?.slice(1) ?? '';
    return starts.includes(latin.charAt(0)) && Math.abs(latin.length - word.length) <= 1 + word.length / 2;
  };
  return haveScholarsMarks(values) || shareOf(values, soundsAlike) >= 0.85;
}

function consistOf(values: Values, syllable: RegExp): boolean {
  const rest = (value: string) => lettersOf(value).replace(syllable, '');
  return shareOf(values, (value) => LATIN.test(value) && !/\p{L}/u.test(rest(value))) >= 0.85;
}

/** `went` beside `go` is the exception: most forms start as their word does, and few translations. */
export function areFormsOf(values: Values, words: Values, sharedLetters = 1): boolean {
  const isForm = (value: string, row: number) => {
    const start = lastWordOf(words[row] ?? '').slice(0, sharedLetters);
    const form = lastWordOf(value);
    return start !== '' && (form.startsWith(start) || form.startsWith(`ge${start}`));
  };
  return shareOf(values, isForm) >= 0.66;
}

export function areEnglishFormsOf(values: Values, words: Values): boolean {
  return (
    shareOf(values, (value, row) => isEnglishForm(lastWordOf(words[row] ?? ''), lastWordOf(value))) >= 0.66
  );
}

/** Sentences that use their row's word, even without a full stop. */
export function areExamplesOf(values: Values, words: Values): boolean {
  const usesWord = (value: string, row: number) => {
    const word = words[row] ?? '';
    const stem = lastWordOf(word).slice(0, STEM_LETTERS);
    const isLonger = JAPANESE.test(value)
      ? value.length > word.length + 2
      : value.split(' ').length > word.split(' ').length + 1;
    return stem !== '' && isLonger && lettersOf(value).includes(stem);
  };
  return shareOf(values, usesWord) >= 0.6;
}

export function areRepetitive(values: Values): boolean {
  const filled = values.filter(Boolean);
  return filled.length > 0 && new Set(filled).size <= filled.length / 2;
}

export function areSparse(values: Values): boolean {
  return values.filter(Boolean).length < values.length / 2;
}

export function areCopiesOf(values: Values, words: Values): boolean {
  return shareOf(values, (value, row) => value === words[row]) === 1;
}

function lettersOf(text: string): string {
  return text.toLowerCase().normalize('NFD').replace(/\p{M}/gu, '');
}

/** Without the article or the auxiliary: `hund` for "der Hund, -e". */
function lastWordOf(text: string): string {
  return (
    lettersOf(text)
      .split(/[,(/]/)[0]
      ?.match(/\p{L}+/gu)
      ?.pop() ?? ''
  );
}
