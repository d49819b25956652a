import { withoutAccents } from '../spelling.js';
import { LATIN } from './conventions.js';
import { ANY_GRAMMAR, type Grammar, listed } from './grammar.js';

const DASH = /^[-–‑~]/;
/** How German lists mark a plural: `-e`, `¨-er`, `-¨e`, `"e`, `-`, `=e`, `-(e)s`, `-ä-e`. */
const PLURAL_MARK =
  /^(?=.)[-–]? ?([¨"=]|\u0308|\.\.|[äöüÄÖÜ]u?(?=[-,/]|$))? ?[-–/]?(e|e?n|er|s|nen|se|\(e\)[ns]|es|ten|ien)?$/;
const UMLAUTS: Record<string, string> = { a: 'ä', o: 'ö', u: 'ü', A: 'Ä', O: 'Ö', U: 'Ü' };
/** Without a dash, only these are taken for an ending in a language that does not have them. */
const WELL_KNOWN = /^(?:a|as|e|s|ne|le|se|ve|euse|t?rice|ère|ora|essa|in)$/;

export function isDashed(text: string): boolean {
  return DASH.test(text) && /^.\p{L}{1,12}$/u.test(text);
}

export function isPluralMark(text: string): boolean {
  return PLURAL_MARK.test(text);
}

/** The word with an ending that the conventions know: `amica` for `amico` and `a`. */
export function withKnownEnding(word: string, ending: string, grammar: Grammar): string | undefined {
  const rules =
    grammar.endings.get(ending) ?? (WELL_KNOWN.test(ending) ? ANY_GRAMMAR.endings.get(ending) : []);
  if (!/\p{L}{2}$/u.test(word) || (ending === 'in' && !/^\p{Lu}/u.test(word))) return undefined;
  const stem = ending.startsWith('e') && rules?.length ? grammar.inflected?.exec(word)?.[1] : undefined;
  if (stem) return stem + ending;
  for (const rule of rules ?? []) {
    const end = rule.replace('+', '');
    if (!word.endsWith(end) || (rule === '+' && word.endsWith(ending))) continue;
    if (!rule.startsWith('+')) return word.slice(0, -end.length) + ending;
    // The stress mark goes when a syllable is added: inglés, inglesa.
    return (ending === 'a' ? word.replace(/[áéóê](?=[ns]$)/, withoutAccents) : word) + ending;
  }
  return undefined;
}

/** The word with an ending that a dash or brackets mark as one. An unknown one starts where its first letter fits. */
export function withEnding(word: string, marked: string, grammar: Grammar): string {
  const ending = marked.replace(DASH, '');
  const known = withKnownEnding(word, ending, grammar);
  if (known) return known;
  const at = withoutAccents(word).lastIndexOf(withoutAccents(ending).charAt(0));
  const overlaps = ending.length > 1 && at > 0 && word.length - at <= ending.length;
  return (overlaps ? word.slice(0, at) : word) + ending;
}

export function withLatinEnding(word: string, marked: string): string {
  const ending = marked.replace(DASH, '');
  const [plain, plainEnding] = [withoutAccents(word), withoutAccents(ending)];
  // "pulcher, -chra" and "oratio, -onis" repeat a part of the stem.
  const at = plainEnding.length > 2 ? plain.lastIndexOf(plainEnding.slice(0, 2)) : -1;
  if (at > 0 && plain.length - at <= ending.length + 1) return word.slice(0, at) + ending;
  if (plain.endsWith(`${plainEnding[0]}er`) && plainEnding[1] === 'r') return word.slice(0, -3) + ending;
  if (plainEnding === 'onis') return word.replace(/[oō]$/, '') + ending;
  return word.slice(0, plain.replace(LATIN.stemEnd, '').length) + ending;
}

/** `Vögel` for `Vogel` and `¨`. */
export function germanPlural(noun: string, mark: string): string {
  const [, umlaut, ending = ''] = PLURAL_MARK.exec(mark) ?? [];
  const stem = umlaut
    ? noun.replace(/([aou])\1?(u?[^aou]*)$/i, (_, vowel, rest) => `${UMLAUTS[vowel]}${rest}`)
    : noun;
  const letters = ending.replace(/[()]/g, '');
  if (letters === 'en' && /(?:[ei]um|mus|ma)$/.test(stem)) return stem.replace(/(?:u[ms]|a)$/, letters);
  return stem.endsWith('e') && letters.startsWith('e') ? stem + letters.slice(1) : stem + letters;
}

/** The words with a masculine article at their start made feminine. */
export function withFeminineArticle(text: string, grammar: Grammar): string {
  const [first = '', ...rest] = text.split(' ');
  const own = grammar.code ? grammar.articles.get(listed(first)) : undefined;
  if (!own || rest.length === 0 || /f/i.test(own.genders) || own.genders === '') return text;
  const wanted = own.genders.includes('m') ? 'f' : 'F';
  const [feminine] =
    [...grammar.articles].find(([, { kind, genders }]) => kind === own.kind && genders.includes(wanted)) ??
    [];
  return [feminine ?? first, ...rest].join(' ');
}

/** Whether an ending turns a word into its feminine, and not into its plural. */
export function isFeminine(ending: string): boolean {
  return /(?:a|as|e|in|innen|triz|ã)$/.test(ending);
}
