import { expect, test } from 'vitest';
import { atOnce } from '../../src/base/work.js';
import { choicesFor } from '../../src/games/choices.js';
import { CardSet, MAX_CARD_SIZE, sizeOf } from '../../src/words/cards.js';
import { Deck } from '../../src/words/deck.js';
import { judge, makesQuestion } from '../../src/words/judge.js';
import { Lexicon } from '../../src/words/lexicon.js';
import { MAX_WORK, nearest } from '../../src/words/nearest.js';
import { tidy, wordKey } from '../../src/words/spelling.js';

const LANGUAGES = { from: 'en', to: 'de' };
const judging = { ...LANGUAGES, lexicon: Lexicon.of([], {}) };
const times = (length, make) => Array.from({ length }, (_, at) => make(at));
const nameOf = (at) =>
  `löffel${'bcdfghklmn'[at % 10].repeat(2)}${'pqrstvwxyz'[Math.floor(at / 10)].repeat(2)}`;
const largest = { word: 'spoon', answers: times(100, (at) => nameOf(at) + ' (a) (b)'.repeat(17)) };

test('only as many answers are compared as there is time for', () => {
  const workOf = ({ length }) => length;
  expect(nearest(['b', 'a'], 'a', workOf)).toEqual(['b', 'a']);
  const chosen = nearest(largest.answers, nameOf(77), workOf);
  expect(chosen[0]).toBe(largest.answers[77]);
  expect(chosen.join('').length).toBeLessThanOrEqual(MAX_WORK);
});

test('every answer of the largest card is still judged by all the rules', () => {
  for (const [at, spelling] of largest.answers.entries()) {
    const name = nameOf(at);
    for (const typed of [`Der ${name.toUpperCase()}!`, spelling.replace('(a)', 'a')])
      expect(judge(typed, largest, judging)).toEqual({ verdict: 'right' });
    for (const typed of [name.replace('ö', 'oe'), name.replace('ff', 'f')])
      expect(judge(typed, largest, judging)).toEqual({ verdict: 'right', spelling });
  }
  expect(judge('löffel (a) '.repeat(90), largest, judging).verdict).toBe('wrong');
  expect(makesQuestion(largest, LANGUAGES)).toBe(true);
  expect(makesQuestion({ ...largest, word: nameOf(99) }, LANGUAGES)).toBe(false);
});

test('ligatures and stacked marks do not multiply the work', () => {
  expect(wordKey('\uFDFA')).toBe('\uFDFA'.normalize('NFKC'));
  expect(wordKey('\uFDFA'.repeat(150)).length).toBeLessThan(400);
  expect(tidy(`x${'\u0301\u0323'.repeat(50_000)}`)).toHaveLength(31);
});

test('a card is judged against few texts, even if all are right for it', () => {
  const others = times(100, (at) => ({ word: `w${at}`, answers: [nameOf(at)] }));
  let draws = 0;
  const random = () => (++draws * 0.618) % 1;
  expect(atOnce(choicesFor([largest], others, judging, random))).toEqual([[nameOf(0)]]);
  expect(draws).toBeLessThan(30);
});

test('a word that is repeated keeps its answers once, and takes no more than a card holds', () => {
  const cards = new CardSet();
  const add = (word, answers) => cards.add({ word, answers });
  add('spoon', largest.answers.slice(0, 99));
  for (let count = 0; count < 10_000; count++) add('Spoon', [largest.answers[0]]);
  expect(add('spoon', ['one', 'two'])?.id).toBe('word-too-many-answers');
  expect(add('spoon', largest.answers)).toBeUndefined();
  expect(add('fork', times(50_000, String))?.id).toBe('word-too-many-answers');
  expect(add('fork', ['a,'.repeat(50_000)])?.id).toBe('word-too-long');
  expect(cards.cards).toEqual([largest]);
});

test('a word that fits many cards gives one of bounded size, and a hint finds any of them', () => {
  const cards = times(300, (at) => ({
    word: `mot (${at})`,
    answers: times(10, (n) => `${at} ${n}`.padEnd(150, 'x')),
  }));
  const deck = new Deck({ ...LANGUAGES, cards });
  const steps = deck.prepareLookUp();
  steps.next();
  const { answers } = deck.lookUp('mot') ?? { answers: [] };
  expect(answers).toEqual(cards.slice(0, 10).flatMap((card) => card.answers));
  expect(sizeOf(answers)).toBeLessThanOrEqual(MAX_CARD_SIZE);
  for (const card of cards) expect(deck.lookUp(card.word.toUpperCase())).toBe(card);
  expect([...steps]).toEqual([]);
  expect([...deck.prepare()].length).toBeGreaterThanOrEqual(cards.length);
  expect([...deck.prepare()]).toEqual([]);
  expect(deck.question('mot (299)')).toBe(cards[299]);
});
