import { withoutAccents, withoutHint } from '../spelling.js';
import { LATIN } from './conventions.js';
import { germanPlural, isDashed, isPluralMark, withEnding, withLatinEnding } from './endings.js';
import { isEnglishForm } from './english-forms.js';
import { type Grammar, listed } from './grammar.js';
import { gendersOf, labelled, labelledForm } from './labels.js';

/** A further form of a word: a plural, a genitive, a past tense. */
export interface Form {
  /** As the list has it: `-e`, `pl. children`. */
  written: string;
  /** Written out: `Hunde`, `children`. */
  full: string;
}

const GERMAN_NOUN = /^(?:(?:d(?:er|ie|as)|eine?)[ /])*(?:\p{Ll}+ )?(\p{Lu}[\p{L}-]+)$/u;
const GERMAN_INFINITIVE = /^(?:sich )?\p{Ll}+(?:e[lr]?n|ein|un|aan)$/u;
const PARTICIPLE =
  /^(?:(?:er |es )?(hat|ist|haben|sein|hat\/ist|ist\/hat|heeft|is) (?:sich )?.*|\S*ge\S+|(?:be|ver|er|ent|emp|zer)\S+)(?:[td]|en|an)$/;

/** The German noun that a text consists of, without its article. */
export function germanNounOf(text: string, { code }: Grammar): string | undefined {
  return code === 'de' || /^d(?:er|ie|as)[ /]/.test(text)
    ? GERMAN_NOUN.exec(withoutHint(text))?.[1]
    : undefined;
}

const plainOf = (text: string) => withoutAccents(listed(labelled(withoutHint(text)).text));

/** Reads what is known to be a form of `head`. */
export function formOf(head: string, written: string, grammar: Grammar): Form {
  const text = labelledForm(written) ?? labelled(written.replace(/ \((?:[mfn]|pl)[^()]{0,8}\)$/i, '')).text;
  const noun = germanNounOf(head, grammar);
  const word = withoutHint(head);
  if (noun && isPluralMark(text)) return { written, full: germanPlural(noun, text) };
  if (isLatin(head, [written], grammar) && (isDashed(text) || LATIN.ending.test(withoutAccents(text))))
    return { written, full: withLatinEnding(word, text) };
  return { written, full: isDashed(text) ? withEnding(noun ?? word, text, grammar) : text };
}

/** How many of the parts that follow `head` are forms of it. */
export function countForms(head: string, parts: readonly string[], grammar: Grammar): number {
  const leading = (fits: (part: string, at: number) => boolean) => {
    const misfit = parts.findIndex((part, at) => !fits(part, at));
    return misfit < 0 ? parts.length : misfit;
  };
  const noun = germanNounOf(head, grammar);
  if (noun)
    return leading(
      (part, at) =>
        labelledForm(part) !== undefined ||
        isPluralMark(part) ||
        (isDashed(part) && !/^.in(?:nen)?$/.test(part)) ||
        (at === 0 && head !== noun && isGermanPlural(noun, part)),
    );
  if (isLatin(head, parts, grammar)) return leading((part, at) => isLatinForm(head, parts, part, at));
  return (
    leading((part) => labelledForm(part) !== undefined) ||
    leading((part) => isEnglish(head, part, grammar)) ||
    countGermanVerbForms(head, parts)
  );
}

function isGermanPlural(noun: string, part: string): boolean {
  // "der Abend, abends"
  if (/^\p{Ll}+$/u.test(part)) return false;
  const [singular, plural] = [plainOf(noun), plainOf(part).replace(/^die /, '')];
  if (singular === plural)
    return part.replace(/^die /, '') !== noun || (part.startsWith('die ') && /e[lnr]$/.test(noun));
  return [singular, singular.replace(/(?:u[ms]|a|on|o)$/, '')].some(
    (stem) => plural.startsWith(stem) && /^(?:e|e?n|er|s|nen|se|ien)$/.test(plural.slice(stem.length)),
  );
}

/** "gehen, ging, ist gegangen" and "lopen, liep, gelopen". */
function countGermanVerbForms(head: string, parts: readonly string[]): number {
  const [first = ''] = parts;
  if (!GERMAN_INFINITIVE.test(withoutHint(head))) return 0;
  // Without its auxiliary, a participle is told from a synonym by a past tense that starts as the verb does.
  const start = /^(?:be|ver|er|ent|emp|zer)?./.exec(head)?.[0] as string;
  const hasPast =
    !GERMAN_INFINITIVE.test(first) &&
    (first.startsWith(start) || head.startsWith(first.split(' ')[1] ?? ' '));
  const last = parts.findIndex((part, at) => {
    const found = PARTICIPLE.exec(part);
    return at < 4 && found && (found[1] !== undefined || (at > 0 && hasPast));
  });
  return last >= 0 ? last + 1 : Number(/^(?:er|es|du|er\/sie\S*) /.test(first));
}

function isEnglish(head: string, part: string, { code }: Grammar): boolean {
  if (code !== 'en' && code !== '') return false;
  const [verb = '', ...rest] = plainOf(head)
    .replace(/^(?:to|the|an?) /, '')
    .split(' ');
  return plainOf(part)
    .split(/ ?\/ ?/)
    .every((each) => {
      const [form = '', ...more] = each.split(' ');
      return isEnglishForm(verb, form) && (more.length === 0 || more.join() === rest.join());
    });
}

/** Whatever the deck's language, a genitive with a gender or the endings `-a, -um` show a Latin entry. */
function isLatin(head: string, parts: readonly string[], { code }: Grammar): boolean {
  if (code === 'la') return true;
  const [first = '', second = ''] = parts;
  if (first === '-a' && head.endsWith('us')) return true;
  if (/^-um$/.test(second) || /^-(?:um|ae|[aāeēiī]re)$/.test(first)) return true;
  return (
    /^\p{L}+$/u.test(head) &&
    /(?:is|ae|[iī]|[uū]s) [mfn]\.$/.test(first) &&
    (first.startsWith('-') || first[0] === head[0])
  );
}

function isLatinForm(head: string, parts: readonly string[], part: string, at: number): boolean {
  const [word, form, first] = [plainOf(head), plainOf(part), plainOf(parts[0] as string)];
  if (/^[-–]/.test(part) || LATIN.ending.test(form) || labelledForm(part)) return true;
  const isVerb = /(?:o|or|sum|t)$/.test(word) && /(?:re|ri|sse|lle|[^aeiou]i)$/.test(first);
  const isInfinitive = /(?:re|ri|sse)$/.test(word) && /(?:o|or|sum)$/.test(first);
  if (isVerb || isInfinitive) return at < 3 && (at === 0 || /(?:i|u[ms]|sum|est)$/.test(form));
  if (form.includes(' ') || form.endsWith('que')) return false;
  const hasGender = (text = '') => gendersOf([labelled(text).after, text.match(/\(.*\)$/)?.[0] ?? '']) !== '';
  if (hasGender(head)) return false;
  if (at === 0 && /(?:is|ae|i|us|um)$/.test(form) && (hasGender(part) || /^[mfn]\.?$/.test(parts[1] ?? '')))
    return true;
  const stem = word.slice(0, Math.max(2, word.length - 3));
  // "hic, haec, hoc"
  const isPronoun =
    parts.length === 2 &&
    word.length <= 4 &&
    parts.every((each) => each.length <= 5) &&
    /[cd]$/.test(parts[1] as string);
  return isPronoun || (form.startsWith(stem) && /(?:a|um|is|i|e|us)$/.test(form));
}
