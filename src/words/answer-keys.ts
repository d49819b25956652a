import type { Card } from '../protocol/messages.js';
import { type Language, languageOf } from './languages.js';
import { WORK_PER_TEXT } from './nearest.js';
import { type Entry, MAX_VARIANTS } from './notation/entry.js';
import { type Grammar, grammarOf } from './notation/grammar.js';
import { combinations } from './notation/scan.js';
import { entriesOf, withDetails } from './notation/shown.js';
import { withoutAccents, withoutOpener, wordKeys } from './spelling.js';

/** The cache holds this much work, in all languages together: some 30,000 ordinary answers. */
const REMEMBERED_WORK = 600_000;
/** Of a word's variants, so many are joined with its forms. */
const VARIANTS_WITH_FORMS = 2;
/** A bracket, a slash or a form doubles the ways to write an answer, and so may a placeholder in a long phrase. */
const DOUBLES_THE_WORK = /[([（【/,]|(?: [^ ([（【/,]+){3}/;

/** One way to write an answer, as keys to compare. */
export interface Keys {
  whole: string;
  /** The article, reflexive pronoun or "to" before the core, if there is one. */
  opener: string;
  core: string;
  /** The core before the language's spelling rules are applied. */
  asListed: string;
  /** The core without its spaces, and then without its accents too. */
  squashed: string;
  skeleton: string;
  /** Of each of `COMPARED`. */
  skeletons: string[];
  /** Of each of `COMPARED`, where the language has a way to spell its accents out. */
  spelledOut: string[] | undefined;
}

export interface AnswerKeys extends Keys {
  /** What to show when an answer is forgiven. */
  source: string;
  /** What the answer's labels say of its gender. */
  genders: string;
  /** Whether it has all the forms that are listed. */
  isComplete: boolean;
}

const EMOJI = /[\p{Extended_Pictographic}\p{Regional_Indicator}](?:\uFE0F|\u200D|\p{Emoji_Modifier}){0,2}/u;

export const COMPARED = ['core', 'whole', 'asListed'] as const;

export function keysOf(text: string, language: Language): Keys {
  const [whole, plain] = wordKeys(withoutEmoji(text), language);
  const core = withoutOpener(whole, language);
  const asListed = plain === whole ? core : withoutOpener(plain, language);
  const [unspaced, unaccented] = [squashed(core), withoutAccents(core)];
  const bare = unaccented === core ? unspaced : squashed(unaccented);
  const keys = [core, whole, asListed];
  const letters = language.spelledOut;
  return {
    whole,
    opener: whole.slice(0, whole.length - core.length).trim(),
    core,
    asListed,
    squashed: unspaced,
    skeleton: bare,
    skeletons: keys.map((key) => (key === core ? bare : skeleton(key))),
    spelledOut:
      letters && keys.map((key) => squashed(key.replace(/[^ -~]/g, (each) => letters[each] ?? each))),
  };
}

/** Beside letters, an emoji only decorates an answer. `wordKey` keeps it, since it can tell two prompts apart. */
function withoutEmoji(text: string): string {
  if (!EMOJI.test(text)) return text;
  const rest = text.split(EMOJI).join(' ').trim();
  return /[\p{L}\p{N}]/u.test(rest) ? rest : text;
}

/** About how many characters all ways to write an answer come to, without making them. */
export function workOf(answer: string): number {
  const choices = DOUBLES_THE_WORK.test(answer) ? answer.split(DOUBLES_THE_WORK, 4).length - 1 : 0;
  return (answer.length + WORK_PER_TEXT) * (choices > 0 ? 2 ** choices + 1 : 1);
}

const remembered = new Map<string, Map<string, AnswerKeys[]>>();
let rememberedWork = 0;

/**
 * All ways to write a listed answer. They are cached, since all matches meet the same few thousand answers. `details`
 * are those of a reversed card whose word this answer is.
 */
export function keysOfListed(answer: string, to: string, keepsCommas: boolean, details?: Card): AnswerKeys[] {
  const isPlain = keepsCommas && !details?.forms && !details?.reading;
  const id = isPlain ? answer : JSON.stringify([answer, keepsCommas, details?.forms, details?.reading]);
  const known = remembered.get(to)?.get(id);
  if (known) return known;
  if (rememberedWork > REMEMBERED_WORK) {
    remembered.clear();
    rememberedWork = 0;
  }
  const [language, grammar] = [languageOf(to), grammarOf(to)];
  const listed = entriesOf(answer, to, keepsCommas);
  const entries = details ? withDetails(listed, details, to) : listed;
  const keys: AnswerKeys[] = [];
  const add = (texts: string[], source: string, genders: string, isComplete: boolean) => {
    for (const text of new Set(texts))
      keys.push(Object.assign(keysOf(text, language), { source, genders, isComplete }));
  };
  for (const entry of entries) {
    const { variants, forms, reading, genders, head } = entry;
    const alone = [...variants, head, ...(reading ? reading.split(/[,;、/／]/) : [])];
    add(alone, head, genders, forms.length === 0);
    const { reflexiveAfter } = grammar;
    if (reflexiveAfter?.test(head))
      add(
        variants.map((each) => each.replace(reflexiveAfter, '')),
        head,
        genders,
        false,
      );
    for (const { full } of forms) add(full.split('/'), full, '', false);
    if (forms.length > 0) add(withAllForms(entry, grammar), entry.text, genders, true);
  }
  if (!entries.some(({ head, text }) => head === answer || text === answer))
    add([answer], answer, '', entries[0]?.forms === listed[0]?.forms);
  const usable = keys.filter(({ whole }) => whole !== '');
  for (const { whole } of keys) rememberedWork += whole.length + WORK_PER_TEXT;
  rememberedWork += id.length;
  remembered.set(to, (remembered.get(to) ?? new Map()).set(id, usable));
  return usable;
}

/** The word followed by each of its forms, as listed or written out. */
function withAllForms({ variants, forms, text }: Entry, { code }: Grammar): string[] {
  const slots = forms.map(({ written, full }) => {
    const choices = full.split(/ ?\/ ?/);
    const german =
      code === 'de' ? [/^\p{Lu}/u.test(full) ? `die ${full}` : full.replace(/^(?:die|hat|ist) /, '')] : [];
    return [...new Set([full, written, ...german, ...choices, choices.join(' ')])];
  });
  const heads = variants.slice(0, VARIANTS_WITH_FORMS);
  const asWritten = [variants[0], ...forms.map(({ written }) => written)].join(', ');
  return [text, asWritten, ...combinations([heads, ...slots], ', ', MAX_VARIANTS)];
}

function squashed(key: string): string {
  return key.includes(' ') ? key.replaceAll(' ', '') : key;
}

export function skeleton(key: string): string {
  return squashed(withoutAccents(key));
}
