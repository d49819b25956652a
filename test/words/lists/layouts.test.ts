import { expect, test } from 'vitest';
import { readList } from '../../../src/words/lists/file.js';
import { wordList } from '../../support/translator.js';

const read = (text, options) => readList(wordList(text), options);

const PAIRS = [
  ['der Hund', 'the dog'],
  ['die Katze', 'the cat'],
  ['das Haus', 'the house'],
  ['der Tisch', 'the table'],
  ['das Fenster', 'the window'],
  ['die Tür', 'the door'],
];
const CARDS = PAIRS.map(([word, meaning]) => ({ word, answers: [meaning] }));
const each = (write, between = '\n') => PAIRS.map(write).join(between);
const typed = each((pair) => pair.join(' – '));
const sideBySide = (cells) => [0, 1, 2].map((at) => [...cells(at), ...cells(at + 3)].join('\t')).join('\n');

test.each([
  ['a title like a header', `Unit 3 – Vocabulary\n${typed}`],
  ["Word's second level of bullets", each((pair) => `o\t${pair.join(' – ')}`)],
  ['the same title turned round', `Vokabeln – Lektion 3\n${typed}`],
  ['a unit above the words', `Unit 4;English\n${each((pair) => pair.join(';'))}`],
  [
    'brackets among many headings',
    each(([word, meaning], at) => `${at % 2 ? '' : 'Nouns:\n'}${word} (${meaning})`),
  ],
  [
    'several pairs on a line',
    each((pair, at) => `${pair.join(' = ')}${at === 3 ? '\n' : ', '}`, '').replace(/, $/, ''),
  ],
  ['dashes and semicolons on one line', each((pair) => pair.join(' – '), '; ')],
  ['dots that Word made ellipses of', each((pair) => pair.join(' ………. '))],
  [
    'the bullets of Word and of a chat',
    each((pair, at) => `${['\uF0B7', '☐', '➢', '🐶', '👍🏽', '✔️'][at]} ${pair.join(' - ')}`),
  ],
  ['two blocks without a header', sideBySide((at) => PAIRS[at])],
  ['two numbered blocks', sideBySide((at) => [at + 1, ...PAIRS[at]])],
])('reads a list with %s', async (_, text) => {
  expect((await read(text)).entries).toEqual(CARDS);
});

test.each([
  [
    'a gap before a line of dots',
    'ich finde ... gut ..... I like ...\nja ..... yes\nnein ..... no',
    { word: 'ich finde ... gut', answers: ['I like ...'] },
  ],
  [
    'a second meaning on a shared line',
    'rot = red, ginger, blau = blue, grün = green',
    { word: 'rot', answers: ['red', 'ginger'] },
  ],
  [
    'an emoji that tells two words apart',
    '☀️ Es ist - sunny\n🌧️ Es ist - rainy\n❄️ Es ist - snowy',
    { word: '☀️ Es ist', answers: ['sunny'] },
  ],
  ['a picture for a word', '🐶 - the dog\n🐱 - the cat', { word: '🐶', answers: ['the dog'] }],
])('keeps %s', async (_, text, card) => {
  expect((await read(text)).entries[0]).toEqual(card);
});

test('columns of details are no second block', async () => {
  const plurals = ['die Hunde\tthe dogs', 'die Katzen\tthe cats', 'die Häuser\tthe houses'];
  const withPlurals = await read(plurals.map((plural, at) => [...PAIRS[at], plural].join('\t')).join('\n'));
  expect(withPlurals.entries).toMatchObject(CARDS.slice(0, 3));

  const withRole = await read(
    sideBySide((at) => PAIRS[at]),
    { roles: { 3: 'note' } },
  );
  expect(withRole.entries).toMatchObject(CARDS.slice(0, 3));
});

test('lines of nearly the greatest length are refused for that, under a pair too', async () => {
  await expect(
    read(
      Array(20)
        .fill(`a = b${', c'.repeat(30_000)}`)
        .join('\n'),
    ),
  ).rejects.toThrow('Line 20');
});
