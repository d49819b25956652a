import type { Languages } from '../languages.js';
import * as content from './content.js';
import { type Heading, isMain, names } from './headings.js';
import type { Role } from './roles.js';

export interface Candidate {
  heading: Heading | undefined;
  values: content.Values;
  /** Set beforehand where the user or the file says it. */
  role: Role | undefined;
}

/** A reading stands within so many columns of the word that it spells out. */
const NEIGHBOURS = 4;

/** Gives a role to each column that has none: by its heading, or else by its values and its place. */
export function guessRoles(columns: Candidate[], languages: Partial<Languages>, picksAnswers: boolean): void {
  const holding = (role: Role) => columns.find((column) => column.role === role);
  const wanted = Number(!holding('word')) + Number(picksAnswers && !holding('answer'));
  const open = columns.filter(({ role }) => !role);
  const likely = likelyPair(open, columns, wanted);

  if (wanted === 2) {
    const [word, answer] = pairAmong(likely, languages);
    if (word) word.role = 'word';
    if (answer) answer.role = 'answer';
  } else if (wanted === 1) {
    const word = holding('word');
    const found = word ? answerAmong(likely, word, languages.to) : wordAmong(likely, languages.from);
    if (found) found.role = word ? 'answer' : 'word';
  }

  const [word, answer] = [holding('word'), holding('answer')];
  for (const column of open) {
    if (column.role) continue;
    // "Meaning 1" and "Meaning 2"
    if (picksAnswers && isSameHeading(column.heading, answer?.heading)) column.role = 'answer';
    else column.role = detailRole(column, columns, word, answer);
  }
}

/** The open columns without those that seem to hold something else, as long as the `wanted` number is left. */
function likelyPair(open: Candidate[], all: Candidate[], wanted: number): Candidate[] {
  const left = new Set(open.filter(({ heading }) => isMain(heading)));
  if (left.size < wanted) {
    const [only] = left;
    // Of "Present, Past, Svenska", the first form is the word.
    const isFirstForm = (column: Candidate) => column === all[0] && column.heading?.role === 'forms';
    for (const column of open)
      if (left.size < wanted && (standsInForWord(column, only) || isFirstForm(column))) left.add(column);
    if (left.size === 0) return open.slice(0, 1);
  }
  const isNamed = ({ heading }: Candidate) =>
    !heading?.isPartial && Boolean(heading?.role ?? heading?.language);
  const drop = (isUnfit: (column: Candidate) => boolean) => {
    for (const column of [...left].reverse())
      if (left.size > wanted && !isNamed(column) && isUnfit(column)) left.delete(column);
  };
  for (const test of [
    content.areNumbers,
    content.areFilesOrIds,
    content.areLevels,
    content.areGrammar,
    content.areEndings,
  ])
    drop(({ values }) => test(values));
  drop((column) => content.areReadings(column.values, valuesBeside(column, all)));
  drop(({ values }) => content.areSparse(values));
  drop(({ values }) => content.areRepetitive(values));
  // In a list of phrases, the sentences are the pair.
  if ([...left].filter(({ values }) => !content.areSentences(values)).length >= wanted)
    drop(({ values }) => content.areSentences(values));
  return open.filter((column) => left.has(column));
}

/** Under "Kana, English" or "Sentence, Translation", what is elsewhere a detail is the word. */
function standsInForWord({ heading }: Candidate, other: Candidate | undefined): boolean {
  if (!heading || heading.role === 'ignored' || heading.role === 'tags') return false;
  if (!other) return true;
  const { role, language } = other.heading ?? {};
  if (role === 'answer') return true;
  return role !== 'word' && heading.language !== undefined && heading.language !== language;
}

/** The word's column and the answer's: by their headings, or else in order. */
function pairAmong(columns: Candidate[], { from, to }: Partial<Languages>): (Candidate | undefined)[] {
  const notWords = columns.filter(({ heading }) => !names(heading, from));
  const named = columns.length > 1 ? namedAnswer(notWords, to) : undefined;
  const word = wordAmong(
    columns.filter((column) => column !== named),
    from,
  );
  if (!word) return [];
  const others = columns.filter((column) => column !== word);
  return [word, named ?? answerAmong(others, word, to)];
}

function wordAmong(columns: Candidate[], from: string | undefined): Candidate | undefined {
  const [first] = columns;
  const headed = columns.find(({ heading }) => heading?.role === 'word' && !heading.isPartial);
  // "Phrase" is a word in English and an example in French.
  const isExample =
    headed && first && content.areSentences(headed.values) && !content.areSentences(first.values);
  // Under "Kurs, Spanisch, Deutsch", the pair is the two languages.
  const languages = columns.filter(({ heading }) => heading?.language && !heading.isPartial);
  const unheaded = !first?.heading && languages.length > 1 ? languages[0] : first;
  return columns.find(({ heading }) => names(heading, from)) ?? (isExample ? first : (headed ?? unheaded));
}

function namedAnswer(columns: Candidate[], to: string | undefined): Candidate | undefined {
  const answers = columns.filter(({ heading }) => heading?.role === 'answer');
  const hasTwoLanguages = new Set(columns.flatMap(({ heading }) => heading?.language ?? [])).size > 1;
  return (
    columns.find(({ heading }) => names(heading, to)) ??
    answers.find(({ heading }) => !heading?.isDefinition) ??
    (hasTwoLanguages ? undefined : answers[0])
  );
}

function answerAmong(columns: Candidate[], word: Candidate, to: string | undefined): Candidate | undefined {
  const isOtherLanguage = ({ heading }: Candidate) =>
    heading?.language !== undefined && heading.language !== word.heading?.language;
  const isAboutWord = ({ values }: Candidate, sharedLetters: number) =>
    content.areFormsOf(values, word.values, sharedLetters) ||
    content.areExamplesOf(values, word.values) ||
    content.areClausesBeside(values, word.values);
  const isOtherScript = ({ values }: Candidate) => content.areLatin(values) !== content.areLatin(word.values);
  const notForms = columns.filter(({ values }) => !content.areEnglishFormsOf(values, word.values));
  return (
    namedAnswer(columns, to) ??
    columns.find(isOtherLanguage) ??
    (content.areLatin(word.values) ? undefined : columns.find(isOtherScript)) ??
    notForms.find((column) => !isAboutWord(column, 1)) ??
    // In related languages, translations start as their words do too: Haus, house.
    notForms.find((column) => !isAboutWord(column, 3)) ??
    notForms[0] ??
    columns[0]
  );
}

function isSameHeading(a: Heading | undefined, b: Heading | undefined): boolean {
  if (!a || !b || a.isPartial || !a.isDefinition !== !b.isDefinition) return false;
  return a.role === b.role && a.language === b.language && (a.role === 'answer' || a.language !== undefined);
}

function detailRole(column: Candidate, all: Candidate[], word?: Candidate, answer?: Candidate): Role {
  const { heading, values } = column;
  const words = word?.values ?? [];
  const followsExample = all[all.indexOf(column) - 1]?.role === 'example';
  const isInAnswerLanguage = names(heading, answer?.heading?.language);
  if (heading?.role === 'example') {
    const isOtherLanguage = heading.language && !names(heading, word?.heading?.language) && followsExample;
    return isInAnswerLanguage || isOtherLanguage ? 'exampleTranslation' : 'example';
  }
  if (heading?.role && !isMain(heading)) return heading.role;
  if (content.areNumbers(values) || content.areFilesOrIds(values) || content.areCopiesOf(values, words))
    return 'ignored';
  if (heading?.isDefinition) return 'note';
  if (content.areExamplesOf(values, words)) return 'example';
  if (followsExample && (content.areSentences(values) || content.areExamplesOf(values, answer?.values ?? [])))
    return 'exampleTranslation';
  if (content.areReadings(values, valuesBeside(column, all))) return 'reading';
  if (content.areSentences(values) || content.areClausesBeside(values, words))
    return content.areSentences(words) ? 'note' : 'example';
  // A third language belongs in another deck.
  if (heading?.language && !heading.role) return 'ignored';
  if (content.areGrammar(values)) return 'note';
  if (
    content.areEndings(values) ||
    content.areFormsOf(values, words) ||
    content.areEnglishFormsOf(values, words)
  )
    return 'forms';
  return content.areLevels(values) || content.areRepetitive(values) ? 'tags' : 'note';
}

function valuesBeside(column: Candidate, all: Candidate[]): content.Values[] {
  const at = all.indexOf(column);
  return all
    .filter((_, other) => other !== at && Math.abs(other - at) <= NEIGHBOURS)
    .map(({ values }) => values);
}
