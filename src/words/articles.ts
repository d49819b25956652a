import type { AnswerKeys, Keys } from './answer-keys.js';
import type { Grammar } from './notation/grammar.js';

/** How the article or reflexive pronoun of a typed word fits the listed one. The best comes first. */
export const FITS = ['right', 'missing', 'wrong', 'another-word'] as const;
export type Fit = (typeof FITS)[number];

const overlap = (one: string, other: string) => [...one].some((gender) => other.includes(gender));

export function fitOf(guess: Keys, answer: AnswerKeys, grammar: Grammar): Fit {
  const { articles, reflexives, homographs, masculineBefore } = grammar;
  if (guess.opener === answer.opener) return 'right';
  if (reflexives.has(guess.opener) !== reflexives.has(answer.opener)) return 'missing';
  const [typed, listed] = [articles.get(guess.opener), articles.get(answer.opener)];
  if (!typed?.genders) return listed && showsGender(listed.genders) ? 'missing' : 'right';

  const takesMasculine = answer.genders === 'f' && masculineBefore?.test(answer.core);
  const labelled = takesMasculine ? 'mf' : answer.genders;
  const genders = listed && (showsGender(listed.genders) || !labelled) ? listed.genders : labelled;
  if (!genders) return 'right';
  // Two articles of one kind differ in gender, or in the sound that follows: "il zaino" for "lo zaino".
  // A label gives no number, so "les" fits it. "die" is taken for the singular that it also is.
  const mayBePlural = !listed && !/[a-z]/.test(typed.genders);
  if (typed.kind !== listed?.kind && overlap(typed.genders, mayBePlural ? genders.toUpperCase() : genders))
    return 'right';
  const others = [...(homographs.get(answer.core) ?? '')]
    .filter((gender) => !genders.includes(gender))
    .join('');
  const isOther = /[a-z]/.test(genders) && !overlap(typed.genders, genders) && overlap(typed.genders, others);
  return isOther ? 'another-word' : 'wrong';
}

/** Whether the answer says which article its word takes. */
export function hasGender(answer: AnswerKeys, { articles }: Grammar): boolean {
  return Boolean(answer.genders || articles.get(answer.opener)?.genders);
}

/** An article that both genders share shows none: "l'", "les", "een". */
function showsGender(genders: string): boolean {
  return genders !== '' && !/^(?:mf|MF|cn)$/.test(genders);
}
