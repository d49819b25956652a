import { labels, listed } from './grammar.js';
import { isBracketed, wordsIn } from './scan.js';

/** A text and the labels that stood around it: `hier:`, `adv.`, `m`, `+ Akk.` */
export interface Labelled {
  before: string;
  text: string;
  after: string;
}

const MAY_HAVE_LABELS = /[.:+]|\s(?:[mfn]\S{0,3}|pl|sg|ad[jv]|pr\S\S|conj|v\S\S?|a\S\S|(?:in)?fml|[ab]r?e)$/i;

function nameOf(word: string): string {
  return listed(word).replace(/[.:,]+$/, '');
}

function namesALabel(word: string): boolean {
  const name = nameOf(word);
  return labels.marked.has(name) || labels.genders.has(name);
}

function isLabel(word: string): boolean {
  // "vitamin F" and "plan B" end in no label.
  if (labels.bare.has(word) || (word.length > 1 && labels.bare.has(listed(word)))) return true;
  return (
    /[.:],?$/.test(word) && (word.includes('/') ? word.split('/').every(namesALabel) : namesALabel(word))
  );
}

/** Labels that are also words, such as "here" and "be", count only before a colon or in brackets. */
const WORDS =
  /^(?:here|also|hier|auch|etwa|ici|aussi|aquí|también|qui|anche|ook|be|us|am|art|sing|lit|fig|pop|nom|noun|verbe?|adjective|adverb|formal|informal|slang|plural|singular|bes|med|ind|det)$/;

function isTrailingLabel(word: string): boolean {
  return isLabel(word) && (labels.bare.has(word) || !WORDS.test(nameOf(word)));
}

/** Whether the text says something about a word, and is no word itself: `f.`, `m pl`, `+ Dat.` */
export function isAllLabels(text: string): boolean {
  return /^\+ ?\p{L}/u.test(text) || startOfLabels(wordsIn(text), 0) === 0;
}

/** Where the labels at the end of these words start, at `first` or later. */
function startOfLabels(words: string[], first: number): number {
  let start = words.length;
  const belongs = (word: string) =>
    isTrailingLabel(word) || (start < words.length && labels.qualifiers.has(listed(word)));
  while (start > first && belongs(words[start - 1] as string)) start--;
  return start;
}

/** How many of the words are labels that lead an answer: `ugs.`, `hier:`, `im Plural:`. */
function countLeading(words: string[]): number {
  const leads = (word: string) =>
    word.endsWith(':')
      ? isLabel(word) || /\.:$|^\p{Ll}{3,}:$/u.test(word)
      : word.endsWith('.') && (/^\p{Ll}/u.test(word) ? isLabel(word) : isTrailingLabel(word));
  const [first = '', second = ''] = words;
  const isPair = second.endsWith(':') && [first, second].some((word) => isLabel(`${nameOf(word)}:`));
  let count = isPair && words.length > 2 ? 2 : 0;
  while (count < words.length - 1 && leads(words[count] as string)) count++;
  return count;
}

/** The same for what stands in brackets, where a label needs no full stop. */
export function isLabelInBrackets(text: string): boolean {
  return isAllLabels(text) || text.split(/[ ,]+/).every((word) => labels.marked.has(nameOf(word)));
}

export function labelled(text: string): Labelled {
  if (!MAY_HAVE_LABELS.test(text)) return { before: '', text, after: '' };
  const words = wordsIn(text.replace(/(\p{L})\+(?= ?\p{L}{3})/u, '$1 +'));
  const start = countLeading(words);
  let end = words.length;
  const plus = words.findIndex((word, at) => at > start && word.startsWith('+'));
  if (plus > 0 && isGoverned(words.slice(plus).join(' '))) end = plus;
  // In capitals throughout, "TO BE" ends in no label.
  if (!/^[\p{Lu} ]+$/u.test(text)) end = startOfLabels(words.slice(0, end), start + 1);
  // "10 m" is a length.
  if (/^[\d.,]+$/.test(words[end - 1] ?? '')) end = words.length;
  if (start === 0 && end === words.length) return { before: '', text, after: '' };
  const join = (from: number, to?: number) => words.slice(from, to).join(' ');
  return { before: join(0, start), text: join(start, end), after: join(end) };
}

/** What a word takes after it: `+ Akk.`, `+ infinitive`, `+ -ing`. */
function isGoverned(text: string): boolean {
  const name = /^\+ ?-?(\p{L}+)/u.exec(text)?.[1] ?? '';
  return (
    /^\+ ?[1-7]\. ?\p{L}+$/u.test(text) ||
    labels.marked.has(listed(name)) ||
    /^(?:[ADG]$|ing$|a[ck][ck]us|dativ|genit|ablat|infinit|sub[jn]|gerund|indic|congiunt|konj|part)/i.test(
      name,
    )
  );
}

/** The genders that labels such as `m.`, `(f, pl)` or `{n}` give, as in `Conventions.definite`. */
export function gendersOf(found: readonly string[]): string {
  const names = found
    .flatMap((label) => (isBracketed(label) ? label.slice(1, -1) : label).split(/[ ,]+/))
    .map(nameOf);
  const genders = names.map((name) => labels.genders.get(name.replace('./', '/')) ?? '').join('');
  // Beside another gender, "n." says "noun".
  const own = genders.length > 1 ? genders.replace('n', '') : genders;
  return names.includes('pl') ? own.toUpperCase() : own;
}

/** `children` for `pl. children`. */
export function labelledForm(text: string): string | undefined {
  const [, label = '', form] = /^(\p{L}+)(?:\.:? ?|: ?| )(\S.*)$/u.exec(text) ?? [];
  if (!form || !labels.ofForms.has(listed(label)) || isAllLabels(form)) return undefined;
  return /^\p{L}+[.:]/u.test(text) || /^pl(?:ural)?$/.test(listed(label)) ? form : undefined;
}
