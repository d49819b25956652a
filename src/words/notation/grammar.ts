import { baseLanguage } from '../../base/language-tag.js';
import { fold } from '../../base/text.js';
import {
  BARE_LABELS,
  CONVENTIONS,
  type Conventions,
  FORM_LABELS,
  GENDER_LABELS,
  LABEL_QUALIFIERS,
} from './conventions.js';

interface Article {
  kind: (typeof ARTICLE_KINDS)[number];
  /** Letters as in `Conventions.definite`; none in English. */
  genders: string;
}

const ARTICLE_KINDS = ['definite', 'indefinite', 'partitive'] as const;
const WORD_LISTS = [
  'reflexives',
  'infinitive',
  'pronouns',
  'prepositions',
  'phrasalVerbs',
  'leaders',
  'compounds',
  'greetings',
  'addresses',
  'afterGreetings',
  'placeholderVerbs',
  'courtesies',
  'conjunctions',
] as const;

type Pattern = 'masculineBefore' | 'reflexiveAfter' | 'inflected' | 'verb';

/** A language's conventions, ready for look-ups. */
export interface Grammar
  extends Record<(typeof WORD_LISTS)[number], Set<string>>,
    Pick<Conventions, Pattern> {
  /** Empty where the language is not known. */
  code: string;
  articles: Map<string, Article>;
  shortArticles: Map<string, string>;
  homographs: Map<string, string>;
  shorthand: [RegExp, string][];
  standIns: Map<string, string[]>;
  swaps: Set<string>[];
  /** Each spelling of a placeholder, with the placeholder written out. */
  placeholders: Map<string, string>;
  /** What each ending replaces. */
  endings: Map<string, string[]>;
}

export function wordsOf(list = ''): string[] {
  return (list.match(/\S+/g) ?? []).map((word) => word.replaceAll('_', ' '));
}

function pairsOf(list: string | undefined, separator = ':'): [string, string][] {
  return wordsOf(list).map((pair) => {
    const [key, value = ''] = pair.split(separator);
    return [key as string, value];
  });
}

function compile(code: string, sources: Conventions[]): Grammar {
  const all = (field: Exclude<keyof Conventions, Pattern | 'shorthand'>, separator = ' ') =>
    sources.map((source) => source[field] ?? '').join(separator);
  const endings = new Map<string, string[]>();
  for (const [ending, replaced] of pairsOf(all('endings')))
    endings.set(ending, [...(endings.get(ending) ?? []), ...replaced.split(',')]);
  // Patterns would misread another language, so a list whose language is not known gets none.
  const { masculineBefore, reflexiveAfter, inflected, verb, shorthand = [] } = (code && sources[0]) || {};
  const lists = Object.fromEntries(WORD_LISTS.map((name) => [name, new Set(wordsOf(all(name)))]));
  return {
    ...(lists as Record<(typeof WORD_LISTS)[number], Set<string>>),
    code,
    articles: new Map(
      ARTICLE_KINDS.flatMap((kind) =>
        pairsOf(all(kind)).map(([word, genders]): [string, Article] => [word, { kind, genders }]),
      ),
    ),
    shortArticles: new Map(pairsOf(all('shortArticles'))),
    homographs: new Map(
      pairsOf(all('homographs')).map(([word, genders]) => [fold(word).replace('œ', 'oe'), genders || 'mf']),
    ),
    masculineBefore,
    reflexiveAfter,
    inflected,
    verb,
    shorthand,
    standIns: new Map(pairsOf(all('standIns'), '=').map(([word, others]) => [word, others.split(',')])),
    swaps: all('swaps', '|')
      .split('|')
      .map((set) => new Set(wordsOf(set))),
    placeholders: new Map(
      pairsOf(all('placeholders'), '=').flatMap(([full, short]) =>
        [full, ...short.split(',')].map((spelling): [string, string] => [spelling, full]),
      ),
    ),
    endings,
  };
}

const SAME_AS: Record<string, string> = { nb: 'no', nn: 'no', lat: 'la' };
const GRAMMARS = new Map(Object.entries(CONVENTIONS).map(([code, each]) => [code, compile(code, [each])]));
const NO_GRAMMAR = compile('other', []);
/** For a list whose language is not known yet. */
export const ANY_GRAMMAR = compile('', Object.values(CONVENTIONS));

export function grammarOf(language: string | undefined): Grammar {
  if (!language) return ANY_GRAMMAR;
  const base = baseLanguage(language);
  return GRAMMARS.get(SAME_AS[base] ?? base) ?? NO_GRAMMAR;
}

// A list's labels are often in its other language, so those of all languages count.
export const labels = {
  bare: new Set(wordsOf(BARE_LABELS)),
  marked: new Set(
    wordsOf(
      `${BARE_LABELS} ${Object.values(CONVENTIONS)
        .map((each) => each.labels ?? '')
        .join(' ')}`,
    ),
  ),
  genders: new Map(pairsOf(GENDER_LABELS)),
  qualifiers: new Set(wordsOf(LABEL_QUALIFIERS)),
  ofForms: new Set(wordsOf(FORM_LABELS)),
};

/** A word as the conventions list it. */
export function listed(word = ''): string {
  return /[^ -@a-z]/.test(word) ? word.toLowerCase().replace(/’/g, "'") : word;
}

/** The article, reflexive pronoun or "to" that starts these words, if more follows it. */
export function openerOf([first, second]: readonly string[], grammar: Grammar): string | undefined {
  const word = listed(first);
  const elided = /^\p{L}{1,2}'(?=\p{L})/u.exec(word)?.[0];
  const opener = elided ?? (second === undefined ? '' : word);
  const isOpener =
    grammar.articles.has(opener) || grammar.reflexives.has(opener) || grammar.infinitive.has(opener);
  return isOpener ? opener : undefined;
}
