import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { inEnglish } from '../../../src/i18n/messages.js';
import { select, suggestedName } from '../../../src/words/anki/choice.js';
import { readPackage } from '../../../src/words/anki/collection.js';
import { historyOf } from '../../../src/words/anki/history.js';
import { sourceOfBlob } from '../../../src/words/anki/source.js';
import { storedWords } from '../../../src/words/anki/stored-words.js';
import { tableOfNotes } from '../../../src/words/anki/table.js';
import { listOf } from '../../../src/words/lists/entries.js';
import {
  CLOZE,
  collectionOf,
  FORMATS,
  packageOf,
  type TestNote,
  type TestType,
  zstdOf,
} from '../../support/anki.js';

const DOG = { fields: ['cane', 'dog'] };
const VOCABULARY: TestType = {
  name: 'Vocabulary',
  fields: ['Id', 'English', 'Italian', 'Example', 'Audio', 'Ask back'],
  templates: [
    ['{{Italian}} {{type:English}}', '{{English}}<br>{{Example}}'],
    [`{{#Ask back}}<div class="${'long '.repeat(40)}">{{text:English}}</div>{{/Ask back}}`, '{{Italian}}'],
    ['{{Audio}}', '{{Italian}}'],
  ],
};

async function read(bytes: Uint8Array, options = {}) {
  const selection = select(await readPackage(sourceOfBlob(new Blob([bytes]))), options);
  const table = tableOfNotes(selection, options);
  const list = listOf(table, options);
  const history = historyOf(table, list);
  const words = list.entries.map(({ word }) => word);
  return { ...selection, ...list, history, words, notes: [...list.notes, ...history.remarks].map(inEnglish) };
}

describe.each(FORMATS)('a package with collection.%s', (format) => {
  test('gives cards and their history, and counts what is left out', async () => {
    const fields = ['7', 'dog<img src="a.png">', '<b>cane</b>', 'Il cane&nbsp;dorme.', '[sound:a.mp3]', 'y'];
    const notes: TestNote[] = [
      {
        type: VOCABULARY,
        fields,
        tags: 'pets week::1',
        reviews: [
          [
            [10, 1],
            [20, 3],
            [25, 0],
          ],
          [[30, 4]],
          [[40, 3]],
        ],
      },
      { type: VOCABULARY, fields: ['8', 'cat', 'gatto', '', '', ''], card: { queue: -1 } },
      { type: CLOZE, fields: ['Il {{c1::cane}} dorme.', ''], reviews: [[[50, 3]]] },
      { type: CLOZE, fields: ['{{c1::image-occlusion:rect:left=.1}}', '<img src="b.png">'] },
    ];
    const found = await read(await packageOf(notes, format));
    expect(found).toMatchObject({
      from: 'it',
      to: 'en',
      leftOut: { cloze: 1, occlusion: 1, pictures: 2, sounds: 1 },
    });
    expect(found.entries).toEqual([
      { word: 'cane', answers: ['dog'], example: 'Il cane dorme.', tags: ['pets', 'week::1'] },
      { word: 'gatto', answers: ['cat'] },
    ]);
    const suspended = { entry: 1, reviews: [], isSuspended: true };
    expect(found.history.forward).toEqual([
      {
        entry: 0,
        reviews: [
          [10, 1],
          [20, 3],
        ],
        isSuspended: false,
      },
      suspended,
    ]);
    expect(found.history.reverse).toEqual([{ entry: 0, reviews: [[30, 4]], isSuspended: false }, suspended]);
    expect(found.notes).toEqual(
      expect.arrayContaining([
        '1 cloze note was left out.',
        '2 pictures were left out.',
        '1 review was left out, of cards that show neither the word nor its translation.',
      ]),
    );
  });
});

test('the history turns round with the columns, joins that of a repeated word, and ends at a reset', async () => {
  const bytes = await packageOf([
    { ...DOG, reviews: [[[30, 3]], [[20, 1]]] },
    { ...DOG, reviews: [[[10, 2]]] },
    {
      fields: ['gatto', 'cat'],
      reviews: [
        [
          [40, 3],
          [50, 0],
        ],
      ],
      card: { type: 0 },
    },
  ]);
  const { words, history } = await read(bytes, { columns: ['Back', 'Front'] });
  expect(words).toEqual(['dog', 'cat']);
  expect(history.forward).toMatchObject([{ entry: 0, reviews: [[20, 1]] }]);
  expect(history.reverse).toMatchObject([
    {
      entry: 0,
      reviews: [
        [10, 2],
        [30, 3],
      ],
    },
  ]);
});

test('decks and note types are chosen, and the others named', async () => {
  const bytes = await packageOf([
    { ...DOG, deck: 'Italian::Pets' },
    { fields: ['gatto', 'cat'], deck: 'Italian::Pets' },
    { type: VOCABULARY, fields: ['1', 'sea', 'mare', '', '', ''] },
    { fields: ['chien', 'dog'], deck: 'French' },
  ]);
  const byDefault = await read(bytes, { from: 'it', to: 'en' });
  expect(byDefault.words).toEqual(['cane', 'gatto', 'mare']);
  expect(byDefault.notes).toContain('1 note in another deck was left out: "French" (1).');
  expect(suggestedName('week 1.apkg', byDefault, {})).toBe('week 1');
  expect(suggestedName('collection-2027-01-02@10-00-00.colpkg', byDefault, {})).toBe('Italian');

  const choice = { ankiDecks: ['pets', 'French'] };
  expect((await read(bytes, choice)).words).toEqual(['cane', 'gatto', 'chien']);
  const oneType = await read(bytes, { noteTypes: ['vocabulary'] });
  expect(oneType.words).toEqual(['mare']);
  expect(oneType.notes).toContain('3 notes of other types were left out: "Basic (and reversed card)" (3).');
  await expect(read(bytes, { ankiDecks: ['German'] })).rejects.toThrow(/no deck "German".*"Italian" \(3\)/);
});

test('a field with furigana becomes the reading', async () => {
  const type: TestType = {
    name: 'Japanese',
    fields: ['Expression', 'Meaning', 'Reading'],
    templates: [['{{Expression}}', '{{furigana:Reading}}{{Meaning}}']],
  };
  const { entries } = await read(
    await packageOf([{ type, fields: ['日本語', 'Japanese', '日本語[にほんご]'] }]),
  );
  expect(entries).toEqual([{ word: '日本語', answers: ['Japanese'], reading: 'にほんご' }]);
});

test('a reading or a sentence that a deck holds in several fields is taken once', async () => {
  const type: TestType = {
    name: 'Core',
    fields: ['Word', 'Meaning', 'Furigana', 'Kana', 'Sentence', 'Sentence Furigana', 'Sentence-Clozed'],
    templates: [['{{Word}}', '{{Meaning}}']],
  };
  const fields = [
    'お茶',
    'tea',
    'お 茶[ちゃ]',
    'おちゃ',
    'お茶を飲む。',
    'お 茶[ちゃ]を 飲[の]む。',
    '（ ）を飲む。',
  ];
  const { entries } = await read(await packageOf([{ type, fields }]));
  expect(entries).toEqual([{ word: 'お茶', answers: ['tea'], reading: 'おちゃ', example: 'お茶を飲む。' }]);
});

test('furigana and example sentences are taken out of the word and its answer', async () => {
  const notes = [
    ['取[と]り 消[け]す', 'to cancel'],
    ['<ruby>漢字<rp>(</rp><rt>かんじ</rt><rp>)</rp></ruby>', 'kanji'],
    ['acqua', '<div>water</div><div>rain</div><br><i>Bevo l&apos;acqua ogni giorno.</i>'],
    ['pane<br>Compro il pane.', 'bread'],
    ['Come stai?', 'How are you?<br>How do you do?'],
    ['badare', 'to mind<br>to look after sb.'],
  ];
  const { entries } = await read(await packageOf(notes.map((fields) => ({ fields }))));
  expect(entries).toEqual([
    { word: '取り消す', answers: ['to cancel'], reading: 'とりけす' },
    { word: '漢字', answers: ['kanji'], reading: 'かんじ' },
    { word: 'acqua', answers: ['water', 'rain'], example: "Bevo l'acqua ogni giorno." },
    { word: 'pane', answers: ['bread'], example: 'Compro il pane.' },
    { word: 'Come stai?', answers: ['How are you?', 'How do you do?'] },
    { word: 'badare', answers: ['to mind', 'to look after sb.'] },
  ]);
});

test('pictures and sound are never read', async () => {
  const source = sourceOfBlob(new Blob([await packageOf([DOG], 'anki21', { media: new Uint8Array(5e6) })]));
  let bytesRead = 0;
  const read = (offset: number, length: number) => {
    bytesRead += length;
    return source.read(offset, length);
  };
  expect(await readPackage({ ...source, read })).toHaveLength(1);
  expect(bytesRead).toBeLessThan(200_000);
});

test('a package that is damaged or too large is refused with the cause', async () => {
  const collection = await collectionOf([DOG], 'anki21b');
  const zipped = (bytes: Uint8Array) => zipSync({ 'collection.anki21b': bytes }, { level: 0 });
  const whole = zipped(zstdOf(collection));
  const spoilt = (spoil: string, format: 'anki2' | 'anki21b' = 'anki21b') =>
    packageOf([DOG], format, { spoil });
  const endless = `WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n) SELECT id, 1 cid, 3 ease FROM n`;
  const overstated = Buffer.from(whole);
  overstated.writeUInt32LE(4e8, overstated.lastIndexOf('PK\x01\x02') + 24);
  const cases: [string, Uint8Array][] = [
    ['anki-bad-zip', Buffer.from('cane,dog')],
    ['anki-bad-zip', whole.subarray(0, 5000)],
    ['anki-bad-zip', whole.with(5000, 255 - (whole[5000] as number))],
    ['anki-no-collection', zipSync({ media: Buffer.from('{}') })],
    ['anki-bad-zstd', zipped(collection)],
    ['anki-not-database', zipped(zstdOf(new Uint8Array(4096)))],
    ['anki-cut-short', zipped(zstdOf(collection.subarray(0, 8192)))],
    ['anki-bad-database', zipped(zstdOf(collection.slice().fill(7, 100)))],
    ['anki-too-large', overstated],
    ['anki-too-large', zipped(zstdOf(collection, 100_000))],
    ['anki-missing-table', await spoilt('DROP TABLE cards')],
    ['anki-not-table', await spoilt(`DROP TABLE revlog; CREATE VIEW revlog AS ${endless}`)],
    [
      'anki-not-table',
      await spoilt('DROP TABLE revlog; CREATE VIRTUAL TABLE revlog USING fts4(id, cid, ease)'),
    ],
    ['anki-not-table', await spoilt('ALTER TABLE notes ADD big AS (zeroblob(1e9))')],
    ['anki-bad-note-types', await spoilt(`UPDATE col SET models = '{"1": 2}'`, 'anki2')],
    ['anki-no-notes', await packageOf([])],
    ['anki-only-cloze', await packageOf([{ type: CLOZE, fields: ['{{c1::cane}}', ''] }])],
  ];
  const reasons = [];
  for (const [, bytes] of cases) reasons.push(await read(bytes).catch(({ reason }) => reason));
  expect(reasons).toEqual(cases.map(([reason]) => reason));
});

test('a word is known again after its article or accents were corrected, but not by its answer alone', () => {
  const cards = (pairs: Record<string, string>) =>
    Object.entries(pairs).map(([word, answer]) => ({ word, answers: [answer] }));
  const entries = cards({ Hund: 'dog', Tur: 'door', 'die See': 'sea', Rad: 'bike', Haus: 'house' });
  const stored = cards({ 'der Hund': 'dog', Tür: 'door', 'der See': 'lake', Fahrrad: 'bike', Haus: 'home' });
  expect(storedWords(entries, stored, { from: 'de', to: 'en' })).toEqual([
    'der Hund',
    'Tür',
    undefined,
    undefined,
    'Haus',
  ]);
});
