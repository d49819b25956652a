import { isDashed, isFeminine, withEnding, withFeminineArticle, withKnownEnding } from './endings.js';
import { ANY_GRAMMAR, type Grammar, listed } from './grammar.js';
import { gendersOf, isLabelInBrackets, labelled } from './labels.js';
import { combinations, outsideOf, piecesOf, splitOutside, wordsIn } from './scan.js';
import type { Sense } from './senses.js';
import { phrasesOf } from './slashes.js';

/** All that one listed answer says. */
export interface Entry extends Sense {
  /** The plain word or phrase, without labels and optional parts, but with its placeholders. */
  shown: string;
  /** The ways to type it, with and without each optional part. The first has none of them. */
  variants: string[];
  /** Kana, pinyin or IPA. */
  reading?: string;
  /** What the labels say of its gender. */
  genders: string;
}

/** With `MAX_BRACKETS`, this bounds the work on an answer of any shape. */
export const MAX_VARIANTS = 32;
const MAX_BRACKETS = 3;
const MAX_DEPTH = 2;
const HAN = /\p{sc=Han}/u;
const KANA = /^[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Bopomofo}ー・ ~〜～ˊˇˋ˙、,/／]+$/u;
const ROMAJI =
  /^(?:(?:[kstp]?[kstp]|ss?h|[ct]?ch|t?ts|[kgnhbpmr]y|[gzdnhfbmyrwj])?[aeiouāēīōū]|n(?![aeiouāēīōūy])|[ '-])+$/i;
const PINYIN = /^(?=.*(?:[āáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ]|[a-z][1-5]))[\p{sc=Latin}1-5'’ -]+$/iu;
const IPA = /[ˈˌːəɪʊʌɔɑɒæɛɜθðʃʒŋɐʁçøɲʎɡ]|\u0303/;
const MAY_HAVE_READING = /[[\p{sc=Han}ぁ-ヿ]/u;
const GAP = /^(?:[~〜～…]|\.\.\.|_+)$/;

export function entryOf(sense: Sense, grammar: Grammar): Entry {
  const { head, forms } = sense;
  const entry: Entry = {
    head,
    forms,
    text: sense.text,
    shown: head,
    variants: [head],
    labels: [...sense.labels],
    genders: '',
  };
  if (!/^\p{Ll}*$/u.test(head)) {
    const text = withoutReading(head, entry);
    const variants = variantsOf(text, grammar, entry.labels, 0);
    const plain = labelled(tidied(outsideOf(piecesOf(text)))).text;
    entry.shown = plain || head;
    if (variants.length > 0) entry.variants = variants;
  }
  entry.labels.push(
    ...forms
      .map(({ written }) => labelled(written).after || (/\(\w+\.?\)$/.exec(written)?.[0] ?? ''))
      .filter(Boolean),
  );
  // Only German and Dutch have a neuter whose article is typed; elsewhere "n." says "noun".
  entry.genders = gendersOf(entry.labels).replace(grammar.code === 'de' ? /^$/ : /n/i, '');
  return entry;
}

/** An entry's `reading`, without the work of its variants. */
export function readingIn(head: string): string | undefined {
  const found: Pick<Entry, 'reading'> = {};
  withoutReading(head, found);
  return found.reading;
}

function tidied(text: string): string {
  return text.replace(/ +(?=[ ,])/g, '').trim();
}

/** Moves a reading out of the text: `電車（でんしゃ）`, `食(た)べる`, `老师 lǎoshī`, `snow [snəʊ]`. */
function withoutReading(text: string, entry: Pick<Entry, 'reading'>): string {
  if (!MAY_HAVE_READING.test(text)) return text;
  const pieces = piecesOf(text);
  const inside = (at: number) => (pieces[at] as string).slice(1, -1).trim();
  const outside = outsideOf(pieces);
  const brackets = [...pieces.keys()].filter((at) => at % 2 === 1);
  if (HAN.test(outside) && brackets.length > 0 && brackets.every((at) => KANA.test(inside(at)))) {
    // Kana after each kanji give its sound, and kana at the very end may give the whole word's.
    const isWhole = brackets.length === 1 && pieces[2] === '' && !/^(?:な|する|の|に|だ|と)$/.test(inside(1));
    const isRuby =
      brackets.every((at) => /\p{sc=Han} ?$/u.test(pieces[at - 1] as string)) &&
      (brackets.length > 1 || pieces[2] !== '');
    if (isWhole) entry.reading = inside(1);
    else if (isRuby)
      entry.reading = pieces
        .map((piece, at) => (at % 2 ? inside(at) : piece.replace(/\p{sc=Han}+ ?$/u, '')))
        .join('');
    return entry.reading ? tidied(outside) : text;
  }
  const place = brackets.find((at) => {
    if (/[\p{sc=Han}ぁ-ヿ]/u.test(outside) && inside(at).length > 2 && ROMAJI.test(inside(at))) return true;
    if (HAN.test(outside)) return PINYIN.test(inside(at)) || KANA.test(inside(at));
    // "でんしゃ（電車）" and "lǎoshī (老师)" give the word after its reading.
    if (HAN.test(inside(at))) return KANA.test(outside) || PINYIN.test(outside);
    return pieces[at]?.startsWith('[') && IPA.test(inside(at));
  });
  if (place !== undefined) {
    entry.reading = inside(place);
    return tidied(pieces.filter((_, at) => at !== place).join(''));
  }
  const [, word, sounds] = /^(\S*\p{sc=Han}\S*) (.+)$/u.exec(text) ?? [];
  if (!word || !sounds || !(PINYIN.test(sounds) || spellsOut(sounds, word))) return text;
  entry.reading = sounds;
  return word;
}

/** Whether kana can be the sound of the word before them, and not the rest of a phrase: "本 ほん". */
function spellsOut(sounds: string, word: string): boolean {
  const [, kanji = '', kana = ''] = /^(\p{sc=Han}+)(\p{sc=Hiragana}*)$/u.exec(word) ?? [];
  const fits =
    sounds.endsWith(kana) && sounds.length >= word.length && sounds.length <= 3 * kanji.length + kana.length;
  return fits && /^(?!(?:する|します|です|から|まで|[はがをにのでともな])$)\p{sc=Hiragana}+$/u.test(sounds);
}

/** Adds the labels that it meets to `labels`. */
function variantsOf(source: string, grammar: Grammar, labels: string[], depth: number): string[] {
  const { before, text, after } = labelled(source);
  labels.push(...[before, after].filter(Boolean));
  const pieces = piecesOf(text);
  const outside = outsideOf(pieces);
  const slots: string[][] = [];
  const openers = [''];
  const feminines: string[] = [];
  const others: string[] = [];
  let brackets = 0;
  for (let at = 0; at < pieces.length; at += 2) {
    let plain = pieces[at] as string;
    const inside = pieces[at + 1]?.slice(1, -1).trim();
    let options = [''];
    if (inside !== undefined && ++brackets <= MAX_BRACKETS) {
      const [, word = '', space = ''] = /(\p{L}{1,40})( ?)$/u.exec(plain) ?? [];
      const isInWord = /^\p{L}/u.test(pieces[at + 2] as string);
      const inflected = isInWord ? [] : inflectionsOf(word, space, inside, grammar);
      const isOpener = grammar.reflexives.has(inside) || Boolean(grammar.articles.get(inside)?.genders);
      if (inflected.length > 0) {
        plain = plain.slice(0, -(word + space).length);
        options = [word, ...inflected];
        if (isFeminine(inside)) feminines.push(inflected[0] as string);
      } else if ((space || !word) && !isInWord && !isOpener && isLabelInBrackets(inside)) labels.push(inside);
      else options = ['', ...optionalParts(inside, grammar, labels, depth)];
      // "TV (= television)"
      if (inside.startsWith('=') && at === 0 && pieces[2] === '') others.push(inside.slice(1).trim());
      // "Fenster (das)" and "freuen (sich)"
      if (isOpener && at === 0 && space && pieces[2] === '' && inflected.length === 0) {
        openers.push(inside.endsWith("'") ? inside : `${inside} `);
        options = [''];
      }
    }
    slots.push(...placeholderSlots(plain, outside, grammar), options);
  }
  const variants = combinations([openers, ...slots], '', MAX_VARIANTS)
    .map(tidied)
    .filter(Boolean);
  // "el alumno(a)" stands for "la alumna", and "un(e) ami(e)" has its own article.
  const agreeing = variants.map((variant) =>
    feminines.some((word) => variant.endsWith(` ${word}`)) ? withFeminineArticle(variant, grammar) : variant,
  );
  const governed = grammar.code === 'de' && prepositionBeforeVerb(outside, grammar);
  if (governed && variants[0]) others.push(`${variants[0]} ${governed}`);
  // "jdn. bitten, etw. zu tun"
  if (variants[0] && / etw(?:\.|as)? zu tun$/.test(text)) others.push(variants[0].replace(/,? ?zu tun$/, ''));
  return [...new Set([...agreeing, ...others.filter(Boolean)])];
}

/** The "auf" of "auf jdn. warten", which may be typed after the verb. */
function prepositionBeforeVerb(phrase: string, grammar: Grammar): string | undefined {
  return phrase
    .trim()
    .split(' ')
    .find(
      (word, at, all) =>
        grammar.prepositions.has(word) &&
        at + 2 < all.length &&
        isPlaceholder(all[at + 1] as string, phrase, grammar),
    );
}

/** What a bracket holds may be a choice, and have notation of its own: `(an + Akk.)`, `(for (something))`. */
function optionalParts(inside: string, grammar: Grammar, labels: string[], depth: number): string[] {
  if (depth >= MAX_DEPTH || /^\p{L}*$/u.test(inside)) return [inside];
  const parts = splitOutside(inside, /[,;]/g).flatMap((part) => phrasesOf(part, grammar));
  return [
    ...new Set(parts.slice(0, 3).flatMap((part) => variantsOf(part, grammar, labels, depth + 1))),
  ].slice(0, 6);
}

/** The word with each ending in the brackets after it: `cansado(a)`, `nächste(r, s)`, `ein(-e)`. */
function inflectionsOf(word: string, space: string, inside: string, grammar: Grammar): string[] {
  if (!word) return [];
  const endings = inside.split(/ ?[,/] ?/).slice(0, 4);
  const inflected = endings.flatMap((ending) => {
    if (isDashed(ending)) return withEnding(word, ending, grammar);
    if (!space)
      return /^\p{Ll}+$/u.test(ending) ? (withKnownEnding(word, ending, grammar) ?? word + ending) : [];
    const isWord = (grammar.prepositions.has(ending) && !word.endsWith('o')) || isLabelInBrackets(ending);
    return (!isWord && grammar.endings.has(ending) && withKnownEnding(word, ending, grammar)) || [];
  });
  return inflected.length === endings.length ? inflected : [];
}

/** Cuts plain text into slots, in which a placeholder may be left out, alone or with its preposition. */
function placeholderSlots(plain: string, phrase: string, grammar: Grammar): string[][] {
  if (!phrase.trim().includes(' ') && !/[~〜～]/.test(plain)) return [[plain]];
  const words = plain.split(' ');
  const slots: string[][] = [];
  for (let at = 0; at < words.length; at++) {
    const space = at > 0 ? ' ' : '';
    const word = words[at] as string;
    // "essayer de faire qc"
    const hasVerb =
      at > 1 && grammar.placeholderVerbs.has(word) && grammar.prepositions.has(words[at - 1] as string);
    const start = at + Number(hasVerb);
    const count = [2, 1].find(
      (each) =>
        start + each <= words.length &&
        isPlaceholder(words.slice(start, start + each).join(' '), phrase, grammar),
    );
    if (!count) {
      slots.push([word, ...(grammar.standIns.get(listed(word)) ?? [])].map((each) => space + each));
      continue;
    }
    const length = count + Number(hasVerb);
    const written = space + words.slice(at, at + length).join(' ');
    const [verb, preposition] = [listed(words[at - 2]), listed(words[at - 1])];
    const isLoose =
      grammar.prepositions.has(preposition) &&
      !grammar.phrasalVerbs.has(verb) &&
      !GAP.test(written.trim()) &&
      !written.includes("'s");
    const lead = isLoose && wordsIn(phrase).length > length + 1 ? (slots.pop()?.[0] ?? '') : '';
    // Before a German verb, a preposition does not stand without its object.
    const mayStandAlone = grammar.code !== 'de' || !words[at + length];
    slots.push([
      ...new Set([mayStandAlone ? lead : '', lead + written, '', hasVerb ? lead + space + word : '']),
    ]);
    at += length - 1;
  }
  return slots;
}

function isPlaceholder(text: string, phrase: string, grammar: Grammar): boolean {
  if (GAP.test(text)) return true;
  const word = listed(text).replace(/^<(.+)>$/, '$1');
  const spelling = grammar.placeholders.has(word) ? word : word.replace(/\.$/, '');
  const full = grammar.placeholders.get(spelling);
  // Another language's abbreviation counts too, if it can be no word.
  if (full === undefined)
    return /^(?:sth|sb|jd[mn]|etw|qn|qch?)$/.test(spelling) && ANY_GRAMMAR.placeholders.has(spelling);
  if (spelling === 'so.') return !/^\p{Lu}/u.test(phrase);
  if (spelling !== full && spelling.length < 7) return true;
  // Written out, it is a placeholder only beside a verb, and not in "something else" or "etwas später".
  const verbComesLast = grammar.reflexives.has('sich') || grammar.reflexives.has('zich');
  if (verbComesLast && /(?:^| )\p{Ll}+n$/u.test(phrase.trim()) && !phrase.trim().endsWith(text)) return true;
  return !listed(phrase).trim().startsWith(word) && !/^(?:or|so|oder|ou|o) /.test(phrase);
}
