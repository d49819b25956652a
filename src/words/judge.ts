import type { Card, Judgement } from '../protocol/messages.js';
import { type Language, type Languages, languageOf } from './languages.js';
import type { Lexicon } from './lexicon.js';
import { MAX_WORK, nearest, WORK_PER_TEXT } from './nearest.js';
import {
  coreOf,
  countReadings,
  hasHint,
  readingsOf,
  withoutAccents,
  withoutHint,
  withoutOpener,
  wordKey,
} from './spelling.js';

/** The cache of forms holds this much work, in all languages together: some 30,000 ordinary answers. */
const REMEMBERED_WORK = 600_000;
const SHORTEST_WORD_WITH_A_SLIP = 5;

export interface Judging extends Languages {
  /** The real words of the answers' language. Without them, no slip is forgiven. */
  lexicon?: Lexicon;
  /** Nothing is forgiven, and articles, reflexive pronouns and listed forms are required. */
  strict?: boolean;
  /** The verdicts of one match. Its log keeps them, so that a replay does not change with the judge. */
  rulings?: Map<string, Judgement>;
}

/** One way to write an answer, as keys. */
interface Form {
  source: string;
  whole: string;
  /** The answer without its article. */
  core: string;
  /** The core before the language's spelling rules are applied. */
  asListed: string;
  /** The core without its spaces, and then without its accents too. */
  squashed: string;
  skeleton: string;
  /** Of each of `FORMS`. */
  skeletons: string[];
  /** Of each of `FORMS`, where the language has a way to spell its accents out. */
  spelledOut: string[] | undefined;
}

const FORMS = ['core', 'whole', 'asListed'] as const;
const RIGHT: Judgement = { verdict: 'right' };
const WRONG: Judgement = { verdict: 'wrong' };

export function judge(typed: string, card: Card, { from, to, lexicon }: Judging): Judgement {
  if (card.answers.includes(typed)) return RIGHT;
  if (typed.trim() === '') return { verdict: 'skipped' };
  const language = languageOf(to);
  const guesses = formsOf(hasHint(typed) ? [typed, withoutHint(typed)] : [typed], typed, language);
  const answers: Form[] = [];
  for (const answer of nearest(listedFor(card, typed, { from, to }), typed, workOf))
    answers.push(...formsOfListed(answer, language));
  if (answers.some((answer) => guesses.some((guess) => guess.squashed === answer.squashed))) return RIGHT;

  // Neither a slip nor accents change both ends of a word, and most wrong answers stop here.
  const near = answers.filter((answer) =>
    guesses.some((guess) => shareAnEnd(guess.skeleton, answer.skeleton)),
  );
  if (near.length === 0) return WRONG;
  const find = (fits: (guess: Form, answer: Form) => boolean) =>
    near.find((answer) => guesses.some((guess) => fits(guess, answer)));
  const meant =
    find((guess, answer) => differInAccents(guess, answer, lexicon)) ??
    (lexicon &&
      find((guess, answer) =>
        // A slip can hide a British spelling from the rule that makes it American: "neigbour".
        [answer.core, answer.asListed].some((each) => differByASlip(guess.core, each, lexicon)),
      ));
  if (!meant) return WRONG;
  const echoes = echoesOf(card.word, { from, to });
  return guesses.some((guess) => echoes.includes(guess.skeleton))
    ? WRONG
    : { verdict: 'right', spelling: meant.source };
}

/** A word that is the same in both languages makes no question: typing it back would do. */
export function makesQuestion({ word, answers }: Card, languages: Languages): boolean {
  const echoes = echoesOf(word, languages);
  const language = languageOf(languages.to);
  return !nearest(answers, withoutHint(word), ({ length }) => length + WORK_PER_TEXT).some((answer) =>
    echoes.includes(skeleton(coreOf(answer, language))),
  );
}

function workOf(answer: string): number {
  return (answer.length + WORK_PER_TEXT) * countReadings(answer);
}

/** A list may have split one phrase at its comma: "I am fine, thank you". Then its answers read as one too. */
function listedFor({ word, answers }: Card, typed: string, { from, to }: Languages): string[] {
  if (answers.length < 2 || !/[ ,，]/.test(typed) || typed.length <= (answers[0] as string).length)
    return answers;
  const phrase = answers.join(', ');
  if (workOf(phrase) > MAX_WORK) return answers;
  const hasSeveralWords = (text: string, language: string) =>
    coreOf(text, languageOf(language)).includes(' ');
  const isPhrase =
    /[.!?。！？]$/.test(answers.at(-1) as string) ||
    hasSeveralWords(word, from) ||
    answers.some((answer) => hasSeveralWords(answer, to));
  return isPhrase ? [...answers, phrase] : answers;
}

const listedForms = new Map<Language, Map<string, Form[]>>();
let rememberedWork = 0;

/** An answer's forms are cached, since all matches meet the same few thousand answers. */
function formsOfListed(answer: string, language: Language): Form[] {
  const known = listedForms.get(language)?.get(answer);
  if (known) return known;
  if (rememberedWork > REMEMBERED_WORK) {
    listedForms.clear();
    rememberedWork = 0;
  }
  rememberedWork += workOf(answer);
  const forms = formsOf(readingsOf(answer), answer, language);
  listedForms.set(language, (listedForms.get(language) ?? new Map()).set(answer, forms));
  return forms;
}

function shareAnEnd(a: string, b: string): boolean {
  return a[0] === b[0] || a.at(-1) === b.at(-1);
}

function formsOf(readings: string[], source: string, language: Language): Form[] {
  const forms: Form[] = [];
  for (const reading of readings) {
    const whole = wordKey(reading, language);
    if (whole === '') continue;
    const plain = wordKey(reading);
    const core = withoutOpener(whole, language);
    const asListed = plain === whole ? core : withoutOpener(plain, language);
    const bare = skeleton(core);
    const keys = [core, whole, asListed];
    const skeletons = keys.map((key) => (key === core ? bare : skeleton(key)));
    const letters = language.spelledOut;
    const spelledOut =
      letters && keys.map((key) => squashed(key.replace(/[^ -~]/g, (each) => letters[each] ?? each)));
    forms.push({
      source,
      whole,
      core,
      asListed,
      squashed: squashed(core),
      skeleton: bare,
      skeletons,
      spelledOut,
    });
  }
  return forms;
}

/** How the prompt would read as an answer, with its own article and without. */
function echoesOf(prompt: string, { from, to }: Languages): string[] {
  const plain = wordKey(withoutHint(prompt));
  const readings = new Set([plain, withoutOpener(plain, languageOf(from))]);
  return Array.from(readings, (each) => skeleton(coreOf(each, languageOf(to))));
}

function differInAccents(guess: Form, answer: Form, lexicon?: Lexicon): boolean {
  const isAlike = (form: (typeof FORMS)[number], at: number) =>
    (guess.spelledOut && guess.spelledOut[at] === answer.spelledOut?.[at]) ||
    (guess.skeletons[at] === answer.skeletons[at] && (lexicon || !hasOtherMarks(guess[form], answer[form])));
  if (!FORMS.some(isAlike)) return false;
  // A phrase without its accents is no other word, even if a part is: "a bientot".
  if (!lexicon?.has(guess.core) || answer.asListed.includes(' ')) return true;
  // The player may know the accents better than the list does.
  return answer.asListed === withoutAccents(answer.asListed) && !lexicon.has(answer.core);
}

/** Where no word list can tell, "má" for "mà" is taken for the other word that it usually is. */
function hasOtherMarks(typed: string, listed: string): boolean {
  const [typedLetters, listedLetters] = [typed, listed].map((key) => key.match(/[^\p{M} ']\p{M}*/gu) ?? []);
  const marksOf = (letter = '') => (letter.normalize('NFD').match(/\p{M}/gu) ?? []) as string[];
  return (typedLetters as string[]).some((letter, at) => {
    const [mine, theirs] = [marksOf(letter), marksOf(listedLetters?.[at])];
    return mine.some((mark) => !theirs.includes(mark)) && theirs.some((mark) => !mine.includes(mark));
  });
}

function differByASlip(guess: string, answer: string, lexicon: Lexicon): boolean {
  if (Math.abs(guess.length - answer.length) > 3) return false;
  const [bareGuess, bareAnswer] = [withoutAccents(guess), withoutAccents(answer)];
  if (bareGuess === bareAnswer || !isOneEditApart(bareGuess, bareAnswer)) return false;
  const [typed, listed] = [guess.split(' '), answer.split(' ')];
  if (typed.length !== listed.length) return false;
  const slips = typed
    .map((word, at) => ({ word, bare: withoutAccents(word), meant: withoutAccents(listed[at] as string) }))
    .filter(({ bare, meant }) => bare !== meant);
  const [slip] = slips;
  if (!slip || slips.length > 1 || slip.meant.length < SHORTEST_WORD_WITH_A_SLIP || /\d/.test(slip.meant))
    return false;
  return isOneEditApart(slip.bare, slip.meant) && !lexicon.resembles(slip.word);
}

/** Whether two different texts differ only by a swap of neighbours, or a missing, extra or wrong letter. */
function isOneEditApart(a: string, b: string): boolean {
  let at = 0;
  while (a[at] === b[at]) at++;
  const sameAfter = (skipA: number, skipB: number) => a.slice(at + skipA) === b.slice(at + skipB);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && sameAfter(2, 2);
  return isSwap || sameAfter(1, 1) || sameAfter(1, 0) || sameAfter(0, 1);
}

function squashed(key: string): string {
  return key.includes(' ') ? key.replaceAll(' ', '') : key;
}

function skeleton(key: string): string {
  return squashed(withoutAccents(key));
}
