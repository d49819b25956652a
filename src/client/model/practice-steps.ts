import type { Exercise } from '../../protocol/study.js';

/** New words are learnt in groups, so that others come between seeing a word and typing it. */
const GROUP = 4;
/** A missed word returns after so many other questions. */
const RETURNS_AFTER = 3;
const MOST_RETURNS = { never: 0, 'three-times': 3, 'until-right': Infinity };

export interface SittingOptions {
  /** How words are asked. `script` only teaches and asks, a word at a time. The default is `typed`. */
  style?: 'typed' | 'flashcards' | 'listening' | 'script';
  /** How often a missed word returns. The default is `three-times`. */
  repeats?: keyof typeof MOST_RETURNS;
  strict?: boolean;
  /** The words are asked whether due or not. */
  revision?: boolean;
}

export interface Step {
  kind: 'teach' | 'choose' | 'type' | 'flip';
  /** The word's place among the exercises. */
  place: number;
  /** How often the word has been missed in this sitting. */
  returns?: number;
}

export const isAsking = ({ kind }: Step) => kind === 'type' || kind === 'flip';

/** A word that comes with its card is taught, chosen and then typed. A flashcard is taught only if it is new. */
export function stepsFor(exercises: Exercise[], { style }: SittingOptions): Step[] {
  const steps: Step[] = [];
  let group: Step[] = [];
  const learnGroup = () => {
    for (const { place } of group) steps.push({ kind: 'teach', place });
    for (const { place } of group)
      if (style !== 'script' && exercises[place]?.choices) steps.push({ kind: 'choose', place });
    steps.push(...group);
    group = [];
  };
  for (const [place, { card, isNew }] of exercises.entries()) {
    const isFlashcard = card && style === 'flashcards';
    const question: Step = { kind: isFlashcard ? 'flip' : 'type', place };
    if (!card || (isFlashcard && !isNew)) steps.push(question);
    else if (group.push(question) === (style === 'script' ? 1 : GROUP)) learnGroup();
  }
  learnGroup();
  return steps;
}

/** The steps once the word at `index` has been missed. */
export function withReturn(
  steps: Step[],
  index: number,
  { repeats = 'three-times' }: SittingOptions,
): Step[] {
  const { returns = 0, ...step } = steps[index] as Step;
  if (returns >= MOST_RETURNS[repeats]) return steps;
  let at = index + 1;
  for (let passed = 0; at < steps.length && passed < RETURNS_AFTER; at++)
    if (isAsking(steps[at] as Step)) passed++;
  return [...steps.slice(0, at), { ...step, returns: returns + 1 }, ...steps.slice(at)];
}
