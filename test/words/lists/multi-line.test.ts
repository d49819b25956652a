import { expect, test } from 'vitest';
import { readList } from '../../../src/words/lists/file.js';
import { wordList } from '../../support/translator.js';

const read = (text, options) => readList(wordList(text), options);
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
  ['a title right above lines in turn', `Unit 2\n${each((pair) => pair.join('\n'))}`],
  ['a blank line after every line', PAIRS.flat().join('\n\n')],
  ['numbered labels', each(([word, meaning], at) => `Q${at + 1}: ${word}\nA${at + 1}: ${meaning}`)],
  ['numbered words', each(([word, meaning], at) => `${at + 1}. ${word}\n${meaning}`)],
  ['numbered words and blank lines', each(([word, meaning], at) => `${at + 1}. ${word}\n${meaning}`, '\n\n')],
  ['indented meanings', each(([word, meaning]) => `${word}:\n    ${meaning}`)],
  ['meanings with bullets', each(([word, meaning]) => `${word}\n- ${meaning}`)],
  ['meanings after a sign', each(([word, meaning]) => `${word}\n= ${meaning}`)],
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

test('labels that name no known column show by their repeating', async () => {
  const pairs = [...PAIRS, ['der Baum', 'the tree']];
  const list = await read(pairs.map(([word, meaning]) => `Mine: ${word}\nYours: ${meaning}`).join('\n'));
  expect(pairsOf(list)).toEqual(pairs);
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
  ['two words with rows in turn', 'ser - to be\nestar - to be\nser - being\nestar - to stay', 2],
  [
    'words whose rows are mixed',
    'banco - bank\nbanco - bench\ncarta - letter\nbanco - shoal\ncarta - menu',
    2,
  ],
  [
    'bare words above examples',
    'correr\nMe gusta correr.\n\ncomer\nVamos a comer.\n\nbeber\nQuiero beber agua.',
    6,
  ],
  ['a header and one pair', 'Word,Translation\nchat,cat', 1],
])('does not join the lines of %s', async (_, text, count) => {
  const { entries, notes } = await read(text);
  expect(entries).toHaveLength(count);
  expect(notes).not.toContainEqual(expect.stringContaining('on the next line'));
});

const EXAMPLES = ['Der Hund bellt.', 'Die Katze schläft.', 'Wir laufen schnell.', 'Das ist schön!'];

test.each([
  ['a third line', each((pair, at) => [...pair, EXAMPLES[at]].join('\n'), '\n\n')],
  ['a line under a typed pair', each((pair, at) => `${pair.join(' - ')}\n${EXAMPLES[at]}`)],
  ['a labelled line', each((pair, at) => `${at + 1}. ${pair.join(': ')}\n   Example: ${EXAMPLES[at]}`)],
])('takes an example from %s', async (_, text) => {
  const { entries, skipped } = await read(text);
  expect(entries).toEqual(
    PAIRS.map(([word, meaning], at) => ({ word, answers: [meaning], example: EXAMPLES[at] })),
  );
  expect(skipped).toEqual([]);
});

test('the word "example" stays a card, and a lone sentence is reported', async () => {
  const list = await read(
    'rule: Regel\nexample: Beispiel\nLearn these by Monday.\ntask: Aufgabe\nmark: Note',
  );
  expect(list.entries.map(({ word }) => word)).toEqual(['rule', 'example', 'task', 'mark']);
  expect(list.skipped.map(({ line }) => line)).toEqual([3]);
});

test('the commas between meanings do not cut a card', async () => {
  const list = await read('1. gehen\ngo, walk\n2. sehen\nsee, look\n3. machen\nmake, do');
  expect(pairsOf(list)).toEqual([
    ['gehen', 'go|walk'],
    ['sehen', 'see|look'],
    ['machen', 'make|do'],
  ]);
});

const MORE = [
  'Baum tree',
  'Tisch table',
  'Stuhl chair',
  'Löffel spoon',
  'Käse cheese',
  'Fuß foot',
  'Wald wood',
  'Berg hill',
  'Fluss river',
  'Mond moon',
]
  .map((pair) => pair.split(' '))
  .map(([word, meaning]) => [`der ${word}`, `the ${meaning}`]);

test.each([
  ['one line is missing', MORE.flat().toSpliced(17, 1).join('\n')],
  ['two lines are missing', [...MORE, ...PAIRS].flat().toSpliced(23, 1).toSpliced(17, 1).join('\n')],
  [
    'the meanings follow the words',
    [0, 1].map((side) => MORE.map((pair) => pair[side]).join('\n')).join('\n\n'),
  ],
  ['only a space separates', MORE.map((pair) => pair.join(' ')).join('\n')],
])('says why it found no pairs where %s', async (_, text) => {
  const { entries, notes } = await read(text);
  expect(entries.flatMap(({ answers }) => answers)).toEqual([]);
  expect(notes).toEqual([expect.stringContaining('two languages')]);
});

test('the user can say how many lines make a card', async () => {
  const inTurn = 'chat\ncat\nchien\ndog\n\nvache\n\nlapin\nrabbit';
  const joined = await read(inTurn, { linesPerCard: 2 });
  expect(pairsOf(joined)).toEqual([
    ['chat', 'cat'],
    ['chien', 'dog'],
    ['lapin', 'rabbit'],
  ]);
  expect(joined.skipped.map(({ line }) => line)).toEqual([6]);

  const numbered = each((pair, at) => [at + 1, ...pair].join('\n'));
  expect(pairsOf(await read(numbered, { linesPerCard: 3 }))).toEqual(PAIRS);

  const opposites = await read('alto\nbasso\n\ncaldo\nfreddo\n\nbello\nbrutto', { linesPerCard: 1 });
  expect(opposites.entries).toHaveLength(6);
  expect(opposites.notes).toEqual([]);
});
