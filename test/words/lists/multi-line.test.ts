import { expect, test } from 'vitest';
import { readList } from '../../../src/words/lists/file.js';
import { wordList } from '../../support/translator.js';

const read = (text) => readList(wordList(text));
const pairsOf = ({ entries }) => entries.map(({ word, answers }) => [word, answers.join('|')]);

const PAIRS = [
  ['der Hund', 'the dog'],
  ['die Katze', 'the cat'],
  ['laufen', 'to run'],
  ['schön', 'beautiful'],
];
const each = (write, between = '\n') => PAIRS.map(write).join(between);

test.each([
  ['Q and A', each(([word, meaning]) => `Q: ${word}\nA: ${meaning}`)],
  ['Q and A, with blank lines', each(([word, meaning]) => `Q: ${word}\r\nA: ${meaning}`, '\r\n\r\n')],
  ['bold labels', each(([word, meaning]) => `**Front:** ${word}\n**Back:** ${meaning}`, '\n\n---\n\n')],
  ['numbered cards', each(([word, meaning], at) => `${at + 1}. Frage: ${word}\nAntwort: ${meaning}`)],
  ['labels in a column', each(([word, meaning]) => `German\t${word}\nEnglish\t${meaning}`)],
  ['a title above labels', `Week 3\n\n${each(([word, meaning]) => `Q: ${word}\nA: ${meaning}`)}`],
  ['a blank line after each pair', each((pair) => pair.join('\n'), '\n\n')],
  ['a title above pairs', `Animals and more\n\n${each((pair) => pair.join('\n'), '\n\n')}`],
  ['lines in turn', each((pair) => pair.join('\n'))],
  ['a title above lines in turn', `Unit 2\n\n${each((pair) => pair.join('\n'))}\n`],
])('reads a card on several lines: %s', async (_, text) => {
  const list = await read(text);
  expect(pairsOf(list)).toEqual(PAIRS);
  expect(list.notes).toContainEqual(expect.stringContaining('on the next line'));
});

test('labels name the columns, and an answer may go on in the next line', async () => {
  const { entries } = await read(
    'Word: chat\nMeaning: cat\ntomcat\nExample: Le chat dort.\n\nWord: chien\nMeaning: dog\n',
  );
  expect(entries).toEqual([
    { word: 'chat', answers: ['cat', 'tomcat'], example: 'Le chat dort.' },
    { word: 'chien', answers: ['dog'] },
  ]);
});

test('a card that lacks its answer is reported, and the next keeps its own', async () => {
  const cards = [...PAIRS, ['der Baum', 'the tree']].map(([word, meaning]) => `Q: ${word}\nA: ${meaning}`);
  const list = await read(cards.toSpliced(1, 0, 'Q: das Haus').join('\n'));
  expect(pairsOf(list)).toEqual([...PAIRS, ['der Baum', 'the tree']]);
  expect(list.skipped).toEqual([{ line: 3, reason: expect.stringContaining('das Haus') }]);
});

test.each([
  ['bare words', 'der Hund\ndie Katze\ndas Haus\nder Baum\ndie Tür\ndas Buch', 6],
  ['opposites in twos', 'der Tag\ndie Nacht\n\nder Mann\ndie Frau\n\ndie Sonne\nder Mond', 6],
  ['lines in turn of which one is missing', PAIRS.flat().toSpliced(3, 1).join('\n'), 7],
  ['typed pairs in twos', 'cane - dog\ngatto - cat\n\nuno - one\ndue - two\n\nsì - yes\nmai - never', 6],
  ['a word with several rows', 'get - bekommen\nget - holen\nget - werden\ngo - gehen', 2],
  ['a header and one pair', 'Word,Translation\nchat,cat', 1],
])('does not join the lines of %s', async (_, text, count) => {
  const { entries, notes } = await read(text);
  expect(entries).toHaveLength(count);
  expect(notes).not.toContainEqual(expect.stringContaining('on the next line'));
});
