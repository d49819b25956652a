import { hasHint, withoutHint } from './spelling.js';

/** In characters: about a millisecond of judging. A card of a hundred ordinary answers fits. */
export const MAX_WORK = 3000;
/** The work that any text takes, however short. */
export const WORK_PER_TEXT = 10;
const PAIR_HASHES = 1024;

/**
 * The answers that are worth comparing with a text: all of them, unless that takes too long. Then they are
 * those that look most like the text, as many as there is time for.
 */
export function nearest(answers: string[], text: string, workOf: (answer: string) => number): string[] {
  if (answers.reduce((sum, answer) => sum + workOf(answer), 0) <= MAX_WORK) return answers;
  const distanceTo = distanceFrom(text);
  let work = 0;
  return answers
    .map((answer) => ({ answer, distance: distanceTo(answer) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ answer }) => answer)
    .filter((answer, at) => {
      work += workOf(answer);
      return at === 0 || work <= MAX_WORK;
    });
}

/** Counts the pairs of neighbouring letters that only one of two texts has. An answer's hints may be left out. */
function distanceFrom(text: string): (answer: string) => number {
  const wanted = pairsOf(text);
  const counts = new Int16Array(PAIR_HASHES);
  for (const pair of wanted) counts[pair] = (counts[pair] as number) + 1;
  const left = new Int16Array(PAIR_HASHES);
  const distance = (answer: string) => {
    left.set(counts);
    let differences = wanted.length;
    for (const pair of pairsOf(answer)) differences += (left[pair] as number)-- > 0 ? -1 : 1;
    return differences;
  };
  return (answer) => Math.min(distance(answer), hasHint(answer) ? distance(withoutHint(answer)) : Infinity);
}

/** From 0 to 1: the share of their pairs of neighbouring letters that two short texts have in common (Dice's coefficient). */
export function likeness(one: string, other: string): number {
  const [wanted, left] = [pairsOf(one), pairsOf(other)];
  const all = wanted.length + left.length;
  let shared = 0;
  for (const pair of wanted) {
    const at = left.indexOf(pair);
    if (at < 0) continue;
    left[at] = -1;
    shared += 2;
  }
  return all && shared / all;
}

/** Case, accents, spaces and plain punctuation are passed over. */
function pairsOf(text: string): number[] {
  const letters = text.toLowerCase().normalize('NFD');
  const pairs: number[] = [];
  let previous = 0;
  for (let at = 0; at < letters.length; at++) {
    const code = letters.charCodeAt(at);
    if (code < 0x30 || (code >= 0x300 && code < 0x370)) continue;
    pairs.push((previous * 37 + code) % PAIR_HASHES);
    previous = code;
  }
  return pairs;
}
