import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { faultOf, MAX_ANSWERS } from '../../src/words/cards.js';
import { Deck } from '../../src/words/deck.js';
import { judge } from '../../src/words/judge.js';
import { forwardDeck, parseTwoWay, reverseDeck } from '../../src/words/two-way.js';
import { ROOT } from '../support/basics.js';

function decksOf(text, from = 'it') {
  const lines = parseTwoWay(text);
  return [forwardDeck, reverseDeck].map((build) => new Deck(build(lines, { from, to: 'en' })));
}
const asked = (deck, level) =>
  Object.fromEntries(deck.questions(level).map(({ word, answers }) => [word, answers]));

const SAMPLE = `\ufeff# A sample\r
il tempo\ttime (duration), period\tdurata\r
la pizza\tpizza
l'amico/amica\tfriend

[level 2]
il tempo\tweather
la volta\ttime (occasion), vault
l'ora\thour, time
la durata\tlength
il libro\tbook
prenotare\tto book
`;

test('one file gives both directions, and each accepts what the other implies', () => {
  const [forward, reverse] = decksOf(SAMPLE);
  expect(asked(forward, 1)).toEqual({
    'il tempo': ['time (duration)', 'period', 'weather'],
    "l'amico": ['friend'],
  });
  expect(asked(forward, 2)['la durata']).toEqual(['length', 'time (duration)']);
  expect(asked(reverse)).toMatchObject({
    'time (duration)': ['il tempo', 'durata', "l'ora"],
    'time (occasion)': ['la volta', "l'ora"],
    friend: ["l'amico", 'amica'],
    book: ['il libro', 'prenotare'],
    'to book': ['prenotare'],
  });
  expect(asked(reverse)).not.toHaveProperty('pizza');
});

test('a word is found whatever its article, case or hint', () => {
  const [forward, reverse] = decksOf(SAMPLE);
  for (const word of ['amico', 'UN AMICO', 'l’amico'])
    expect(forward.lookUp(word).answers).toEqual(['friend']);
  expect(forward.lookUp('pizza').answers).toEqual(['pizza']);
  expect(forward.lookUp('gatto')).toBeUndefined();
  expect(reverse.lookUp('the time').answers).toEqual(expect.arrayContaining(['il tempo', 'la volta']));
  expect(reverse.lookUp('time (occasion)').answers).not.toContain('il tempo');
});

test('an example goes on the cards of its line, in both directions', () => {
  const [forward, reverse] = decksOf(
    'il tempo\ttime\n> Non ho tempo, scusa.\tI have no time, sorry.\nil tempo\tweather\n> Che tempo!\tWhat weather!\nla volta\tvault\n',
  );
  const first = { example: 'Non ho tempo, scusa.', exampleTranslation: 'I have no time, sorry.' };
  expect(forward.cards).toEqual([
    { word: 'il tempo', answers: ['time', 'weather'], ...first },
    { word: 'la volta', answers: ['vault'] },
  ]);
  expect(reverse.cards).toEqual([
    { word: 'time', answers: ['il tempo'], ...first, reversed: true },
    {
      word: 'weather',
      answers: ['il tempo'],
      example: 'Che tempo!',
      exampleTranslation: 'What weather!',
      reversed: true,
    },
    { word: 'vault', answers: ['la volta'] },
  ]);
});

test.each([
  ['cane\tdog\n> Ho un cane.\n', /line 2: .* needs an example and its translation/],
  ['> Ho un cane.\tI have a dog.\n', /line 1: .* needs a word of its own above it/],
  ['cane\tdog\n> Un cane.\tA dog.\n> Due cani.\tTwo dogs.\n', /line 3: .* needs a word of its own/],
  ['cane\tdog\ngatto cat\n', /line 2: "gatto cat" needs two or three columns/],
  ['cane\t,\n', /line 1: .* needs two or three columns/],
  ['[level 4]\n', /line 1: .* not a level from 1 to 3/],
  ['citt\ufffd\tcity\n', /line 1: .* not UTF-8/],
])('a mistake names its line: %j', (text, message) => {
  expect(() => parseTwoWay(text)).toThrow(message);
});

const builtIn = Object.fromEntries(
  ['it', 'es', 'fr', 'de'].map((language) => {
    const text = readFileSync(join(ROOT, `data/decks/${language}-en.tsv`), 'utf8');
    return [language, { text, decks: decksOf(text, language) }];
  }),
);

describe.each(Object.keys(builtIn))('the built-in %s decks', (language) => {
  const { text, decks } = builtIn[language];

  test('say who wrote them, and ask over 1,000 words in three levels', () => {
    expect(text.split('\n')[0]).toContain('Model-labelled');
    for (const deck of decks) {
      expect(deck.questions().length).toBeGreaterThan(1000);
      for (const level of [1, 2, 3]) expect(deck.questions(level).length).toBeGreaterThan(250);
    }
  });

  test('give every level 1 card a short example with its translation', () => {
    const isSentence = (text = '') => /^.{3,70}[.!?]$/.test(text);
    for (const deck of decks) {
      const cards = deck.cards.slice(0, deck.rangeOf(1).end);
      expect(cards.filter((card) => ![card.example, card.exampleTranslation].every(isSentence))).toEqual([]);
    }
  });

  test('accept what they list, and never their own prompt', () => {
    const faults = decks.flatMap((deck) =>
      deck.questions().filter((card) => {
        const verdict = (typed) => judge(typed, card, deck).verdict;
        const isClean = card.answers.length <= MAX_ANSWERS && ![card.word, ...card.answers].some(faultOf);
        return (
          !isClean || verdict(card.word) !== 'wrong' || verdict(card.answers.at(-1).toUpperCase()) !== 'right'
        );
      }),
    );
    expect(faults).toEqual([]);
  });
});

test.each([
  ['it', 0, 'a dopo', 'later', 'before'],
  ['it', 1, 'that is (in other words)', 'cioè', 'quello'],
  ['de', 0, 'das Handy', 'mobile telephone', 'handy'],
  ['de', 1, 'repair', 'die Reparatur', 'die Reise'],
  ['de', 1, 'to repair', 'reparieren', 'die Reparatur'],
  ['es', 1, 'fire', 'la fogata', 'el humo'],
  ['es', 1, 'fridge', 'el refri', 'el horno'],
  ['fr', 1, 'to challenge', 'défier', 'définir'],
])('%s, direction %i: %s accepts %s, and not %s', (language, direction, word, fair, wrong) => {
  const deck = builtIn[language].decks[direction];
  const verdicts = [fair, wrong].map((typed) => judge(typed, deck.lookUp(word), deck).verdict);
  expect(verdicts).toEqual(['right', 'wrong']);
});
