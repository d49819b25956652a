import type { Card, Judgement } from '../protocol/messages.js';
import {
  type AnswerKeys,
  COMPARED,
  type Keys,
  keysOf,
  keysOfListed,
  skeleton,
  workOf,
} from './answer-keys.js';
import { FITS, type Fit, fitOf, hasGender } from './articles.js';
import { type Languages, languageOf } from './languages.js';
import type { Lexicon } from './lexicon.js';
import { MAX_WORK, nearest, WORK_PER_TEXT } from './nearest.js';
import { entryOf } from './notation/entry.js';
import { grammarOf } from './notation/grammar.js';
import { isPlain, sensesOf } from './notation/senses.js';
import { answersOf, keepsCommas } from './notation/shown.js';
import { coreOf, hasHint, withoutAccents, withoutHint, withoutOpener, wordKey } from './spelling.js';

const SHORTEST_WORD_WITH_A_SLIP = 5;
/** The most answers that one typed text may list, its greatest length then, and the work of judging them all. */
const MAX_TYPED = { answers: 24, length: 400, work: 4 * MAX_WORK };

export interface Judging extends Languages {
  /** The real words of the answers' language. Without them, no slip is forgiven. */
  lexicon?: Lexicon;
  /** Nothing is forgiven, and articles, reflexive pronouns and listed forms are required. */
  strict?: boolean;
  /** The verdicts of one match. Its log keeps them, so that a replay does not change with the judge. */
  rulings?: Map<string, Judgement>;
}

const RIGHT: Judgement = { verdict: 'right' };
const WRONG: Judgement = { verdict: 'wrong' };

export function judge(typed: string, card: Card, judging: Judging): Judgement {
  const answers = answersOf(card, judging.to);
  if (answers.includes(typed) && !(judging.strict && card.reversed && card.forms)) return RIGHT;
  if (typed.trim() === '') return { verdict: 'skipped' };
  const whole = answers === card.answers ? card : { ...card, answers };
  const judgement = judgeOne(hasHint(typed) ? [typed, withoutHint(typed)] : [typed], whole, judging);
  if (judgement === RIGHT || typed.length > MAX_TYPED.length || isPlain(typed, grammarOf(judging.to)))
    return judgement;
  const asList = judgeAsList(typed, whole, judging);
  return asList === WRONG ? judgement : asList;
}

/** Reads the typed text as a list's cell would be read. All that it lists must be right. */
function judgeAsList(typed: string, card: Card, judging: Judging): Judgement {
  const grammar = grammarOf(judging.to);
  const senses = sensesOf(typed, grammar).filter(({ text }) => /[^\p{P} ]/u.test(text));
  if (senses.length === 0 || senses.length > MAX_TYPED.answers) return WRONG;
  const spellings = new Set<string>();
  const workPerAnswer = Math.min(
    MAX_WORK,
    card.answers.reduce((sum, answer) => sum + workOf(answer), 0),
  );
  let work = 0;
  for (const sense of senses) {
    if (!judging.strict && card.answers.includes(sense.text)) continue;
    work += workPerAnswer;
    if (work > MAX_TYPED.work) return WRONG;
    // Each part in brackets would be one more guess.
    const { shown, variants } = entryOf({ ...sense, head: withoutHint(sense.head) }, grammar);
    const head = [sense.head, shown, variants[0] as string];
    if (head.every((text) => text === typed)) return WRONG;
    const judgement = judgeOne(sense.forms.length > 0 ? [sense.text] : head, card, judging);
    const forms = sense.text === sense.head && !hasHint(typed) ? [] : sense.forms;
    const parts =
      judgement === WRONG && sense.forms.length > 0
        ? [head, ...forms.map(({ full }) => [full])].map((texts) => judgeOne(texts, card, judging))
        : [judgement];
    if (parts.includes(WRONG)) return WRONG;
    for (const { spelling } of parts) if (spelling) spellings.add(spelling);
  }
  return spellings.size > 0 ? { verdict: 'right', spelling: [...spellings].join(', ') } : RIGHT;
}

/** `texts` are the ways to read one typed answer. */
function judgeOne(texts: string[], card: Card, judging: Judging): Judgement {
  const { from, to, lexicon, strict } = judging;
  const [typed, language] = [texts[0] as string, languageOf(to)];
  const guesses = (texts.length > 1 ? [...new Set(texts)] : texts).map((text) => keysOf(text, language));
  const isOnePhrase = keepsCommas(card, from);
  const answers: AnswerKeys[] = [];
  for (const answer of nearest(withPlurals(listedFor(card, typed, judging), card), typed, workOf)) {
    const details = card.reversed && answer === card.answers[0] ? card : undefined;
    for (const keys of keysOfListed(answer, to, isOnePhrase, details))
      if (keys.isComplete || !strict) answers.push(keys);
  }
  const same = bestOf(guesses, answers, to, (guess, answer) => guess.squashed === answer.squashed);
  if (same?.fit === 'right' || (same?.fit === 'missing' && !strict)) return RIGHT;
  if (strict || same?.fit === 'another-word') return WRONG;
  if (same) return { verdict: 'right', spelling: same.answer.source };

  // Neither a slip nor accents change both ends of a word, and most wrong answers stop here.
  const near = answers.filter((answer) =>
    guesses.some((guess) => shareAnEnd(guess.skeleton, answer.skeleton)),
  );
  if (near.length === 0) return WRONG;
  const meant =
    bestOf(guesses, near, to, (guess, answer) => differInAccents(guess, answer, lexicon)) ??
    (lexicon &&
      bestOf(guesses, near, to, (guess, answer) =>
        // A slip can hide a British spelling from the rule that makes it American: "neigbour".
        [answer.core, answer.asListed].some((each) => differByASlip(guess.core, each, lexicon)),
      ));
  if (!meant || meant.fit === 'another-word') return WRONG;
  const echoes = echoesOf(card.word, { from, to });
  return guesses.some((guess) => echoes.includes(guess.skeleton))
    ? WRONG
    : { verdict: 'right', spelling: meant.answer.source };
}

/** Of the answers that match a guess, the one whose article fits best. */
function bestOf(
  guesses: Keys[],
  answers: AnswerKeys[],
  to: string,
  matches: (guess: Keys, answer: AnswerKeys) => boolean,
): { answer: AnswerKeys; fit: Fit } | undefined {
  let best: { answer: AnswerKeys; fit: Fit } | undefined;
  for (const guess of guesses) {
    const matching = answers.filter((answer) => matches(guess, answer));
    if (matching.length === 0) continue;
    const grammar = grammarOf(to);
    // A word that is listed both with its article and without does not take every article.
    const needsGender =
      grammar.articles.has(guess.opener) && matching.some((each) => hasGender(each, grammar));
    for (const answer of matching) {
      if (needsGender && !hasGender(answer, grammar)) continue;
      const fit = fitOf(guess, answer, grammar);
      if (!best || FITS.indexOf(fit) < FITS.indexOf(best.fit)) best = { answer, fit };
    }
  }
  return best;
}

/** A word that is the same in both languages makes no question: typing it back would do. */
export function makesQuestion({ word, answers }: Card, languages: Languages): boolean {
  const echoes = echoesOf(word, languages);
  const language = languageOf(languages.to);
  return !nearest(answers, withoutHint(word), ({ length }) => length + WORK_PER_TEXT).some((answer) =>
    echoes.includes(skeleton(coreOf(answer, language))),
  );
}

/** A list may have split one phrase at its comma: "I am fine, thank you". Then its answers read as one too. */
function listedFor({ word, answers, reversed }: Card, typed: string, { from, to }: Languages): string[] {
  if (
    reversed ||
    answers.length < 2 ||
    !/[ ,，]/.test(typed) ||
    typed.length <= (answers[0] as string).length
  )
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

/** An import moves a plural's mark to the note: "die Lampe, -n". The plural is not asked for, but is no mistake. */
function withPlurals(answers: string[], { note, reversed }: Card): string[] {
  if (!note || reversed) return answers;
  const marked = note
    .split('; ')
    .filter((part) => answers.includes(/^(.+?), ?[-–¨"=]/.exec(part)?.[1] ?? ''));
  return [...answers, ...marked];
}

function shareAnEnd(a: string, b: string): boolean {
  return a[0] === b[0] || a.at(-1) === b.at(-1);
}

/** How the prompt would read as an answer, with its own article and without. */
function echoesOf(prompt: string, { from, to }: Languages): string[] {
  const plain = wordKey(withoutHint(prompt));
  const readings = new Set([plain, withoutOpener(plain, languageOf(from))]);
  return Array.from(readings, (each) => skeleton(coreOf(each, languageOf(to))));
}

function differInAccents(guess: Keys, answer: Keys, lexicon?: Lexicon): boolean {
  const isAlike = (form: (typeof COMPARED)[number], at: number) =>
    (guess.spelledOut && guess.spelledOut[at] === answer.spelledOut?.[at]) ||
    (guess.skeletons[at] === answer.skeletons[at] && (lexicon || !hasOtherMarks(guess[form], answer[form])));
  if (!COMPARED.some(isAlike)) return false;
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
