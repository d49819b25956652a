import type { Card } from '../../src/protocol/messages.js';
import type { Product } from '../harness/product.js';
import { range } from '../harness/seed.js';

export interface Size {
  users: number;
  cards: number;
  /** Of the list in notation. */
  rows: number;
  friends: number;
  matches: number;
  /** Of the class whose year is stored. Each pupil has handed in a paper for each of its tests. */
  pupils: number;
  papers: number;
  /** Of the Anki package. */
  notes: number;
}

/** A server of one size, on which features are timed. */
export interface World {
  size: Size;
  server: Product;
  /** `job` names what the time may grow with; without it, the time should not grow at all. */
  time<Result>(feature: string, job: keyof Size | undefined, work: () => Promise<Result>): Promise<Result>;
}

export const LANGUAGES = { from: 'it', to: 'en' };

const SYLLABLES = ['ba', 'ce', 'di', 'fo', 'gu', 'la', 'me', 'ni', 'po', 'ru'];

const wordFor = (number: number) => [...String(number)].map((digit) => SYLLABLES[Number(digit)]).join('');

/** Words that are all different, each with two translations. */
export const madeUpCards = (count: number): Card[] =>
  range(count, 100_000).map((number) => ({
    word: wordFor(number),
    answers: [`${wordFor(number * 7)}ing`, `${wordFor(number * 3)}ness`],
  }));

/** A list as a textbook has it, with articles, endings, alternatives and labels, and an example for each word. */
export const listInNotation = (count: number) =>
  madeUpCards(count)
    .map(
      ({ word, answers: [first, second] }) =>
        `il/la ${word}(a), -i\t(to) ${first} sth.; ${second} (fam.)\tEcco ${word}.\n`,
    )
    .reduce((list, row) => list + row, 'Italiano\tEnglish\tExample\n');

/** One answer in four is wrong. */
export const attemptsAt = (cards: Card[]) =>
  cards.map(({ word, answers: [right = ''] }, at) => ({ word, text: at % 4 === 0 ? 'no idea' : right }));

export const rightAmong = (attempts: number) => attempts - Math.ceil(attempts / 4);
