import { expect, test } from 'vitest';
import { drawCards } from '../../src/domain/challenges/draw.js';
import { ReviewSchedule } from '../../src/domain/learning/review-schedule.js';
import { Deck } from '../../src/words/deck.js';
import { isLookAlike } from '../../src/words/look-alike.js';
import { seededRandom } from '../support/basics.js';

const ITALIAN = { from: 'it', to: 'en' };
const cards = Array.from({ length: 300 }, (_, place) => ({ word: `w${place}`, answers: ['x'] }));
const deck = new Deck({ ...ITALIAN, cards, levels: [100, 100, 100] });
const levelOf = (card) => Math.floor(cards.indexOf(card) / 100) + 1;
const levelsDrawn = (memories, level = undefined, count = 8) =>
  drawCards(deck, level, count, memories, seededRandom()).map(levelOf).sort().join('');

/** Each run is a verdict, and the places of the cards that got it. */
function learner(...runs) {
  const schedule = new ReviewSchedule();
  const answer = ([verdict, start, end]) => {
    const attempts = cards.slice(start, end).map(({ word }) => ({ word, verdict }));
    schedule.learn({ at: 0, deck: 'd', attempts });
  };
  runs.forEach(answer);
  return { memory: schedule.decks.get('d'), answer };
}

test('beginners get level 1, even against an expert, unless they ask for another', () => {
  const expert = learner(['right', 200, 230]).memory;
  expect(levelsDrawn([undefined, undefined])).toBe('11111111');
  expect(levelsDrawn([expert, undefined])).toBe('11111111');
  expect(levelsDrawn([expert, expert])).toBe('22333333');
  expect(levelsDrawn([undefined, expert], 2)).toBe('22222222');
});

test('a player moves up by getting new words right, and drops back if that was luck', () => {
  const { memory, answer } = learner(['right', 0, 19]);
  expect(levelsDrawn([memory])).toBe('11111111');
  answer(['right', 19, 20]);
  expect(levelsDrawn([memory])).toBe('11222222');
  answer(['wrong', 10, 20]);
  expect(levelsDrawn([memory])).toBe('11111111');
});

test('words that had to be learnt pass a level only when they are most of it', () => {
  const { memory, answer } = learner(['wrong', 0, 60], ['right', 0, 59]);
  expect(memory.levelIn(deck)).toBe(1);
  answer(['right', 59, 60]);
  expect(memory.levelIn(deck)).toBe(2);
});

test('a draw for unknown players takes the whole deck, and one that outgrows its level is still full', () => {
  expect(new Set(levelsDrawn([], undefined, 50))).toEqual(new Set('123'));
  expect(levelsDrawn([undefined], undefined, 120)).toMatch(/^1{100}[23]{20}$/);
});

test.each([
  ['la stazione', ['station'], true],
  ['università', ['college', 'university'], true],
  ['decidere', ['to decide'], true],
  ['cane', ['dog', 'hound'], false],
  ['la mela (frutto)', ['apple (fruit)'], false],
  ['gatto', [], false],
])('%s looks like %j: %s', (word, answers, expected) => {
  expect(isLookAlike({ word, answers }, ITALIAN)).toBe(expected);
});

test('a deck without levels gives one look-alike in ten words, and more only when it has no others', () => {
  const alike = cards
    .slice(0, 90)
    .map(({ word }) => ({ word: `stazione ${word}`, answers: [`station ${word}`] }));
  const own = new Deck({ ...ITALIAN, cards: [...alike, ...cards.slice(0, 20)] });
  const lookAlikesIn = (count) =>
    drawCards(own, undefined, count, [undefined], seededRandom()).filter((card) => alike.includes(card))
      .length;
  expect([7, 20, 50].map(lookAlikesIn)).toEqual([1, 2, 30]);
});
