import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readDeckFile } from '../../src/store/deck-files.js';
import { judge } from '../../src/words/judge.js';
import { ROOT } from '../support/basics.js';
import { wordList } from '../support/translator.js';

const languages = { from: 'it', to: 'en' };
const read = async (content) => (await readDeckFile(wordList(content), languages)).cards;

test('the built-in deck has 300 words, accepts all it lists, and asks none that answers itself', async () => {
  const path = join(ROOT, 'data/decks/it-en.tsv');
  const { cards } = await readDeckFile(path, languages);
  expect(cards).toHaveLength(300);
  expect(readFileSync(path, 'utf8')).toContain('Model-labelled');
  for (const { word, answers } of cards) {
    expect(answers.length, word).toBeGreaterThan(0);
    expect(judge(word, answers, 'en'), word).toBe('wrong');
    for (const answer of answers) expect(judge(answer.toUpperCase(), answers, 'en'), word).toBe('right');
  }
});

test.each([
  ['clean', 'città\ncaffè\n'],
  ['with CRLF, blank lines and stray spaces', '\r\n città \r\n\r\ncaffè\t\r\n'],
  ['with CR alone', 'città\rcaffè'],
  ['with a BOM', '\ufeffcittà\ncaffè\n'],
  ['in UTF-16', Buffer.from('\ufeffcittà\r\ncaffè\r\n', 'utf16le')],
  ['in big-endian UTF-16', Buffer.from('\ufeffcittà\r\ncaffè\r\n', 'utf16le').swap16()],
  ['with decomposed accents', 'città\ncaffè\n'.normalize('NFD')],
  ['with invisible characters', 'cit\u00adtà\u00a0\n\u200bcaffè\n'],
  ['with a comment and a repeat', '# week 1\ncittà\ncaffè\nCittà\n'],
])('a list %s gives the same words', async (_, content) => {
  expect(await read(content)).toEqual([
    { word: 'città', answers: [] },
    { word: 'caffè', answers: [] },
  ]);
});

test('a comma in brackets separates nothing', async () => {
  expect(await read('riva\tbank (river, lake) / shore')).toEqual([
    { word: 'riva', answers: ['bank (river, lake)', 'shore'] },
  ]);
});

test('a repeated word gathers its translations', async () => {
  expect(await read('pesca\tpeach\nPesca\tfishing, Peach\n')).toEqual([
    { word: 'pesca', answers: ['peach', 'fishing'] },
  ]);
});

test.each([
  [Buffer.from('cane\ncittà\n', 'latin1'), /line 2: .* is not UTF-8/],
  ['cane\ngatto;cat\n', /line 2: "gatto;cat" is not one word/],
  ['"cane"\t"dog, hound"\n', /line 1: .* quotes or markup/],
  ['cane\t<b>dog</b>\n', /line 1: .* quotes or markup/],
  ['dog, hound\tcane\n', /line 1: .* is not one word/],
  ['gatto - cat\n', /line 1: .* is not one word/],
  ['cane\tdog\tnoun\n', /line 1: there are more than two columns/],
  ['ca\u001b[2Jne\n', /line 1: .* control character/],
  [`${'a'.repeat(151)}\n`, /line 1: .* over 150 characters/],
  ['\n\n', /holds no words/],
  [Array.from({ length: 50_001 }, (_, n) => `w${n}`).join('\n'), /line 50001: .* at most 50000 words/],
])('bad list %# names its line and cause', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});
