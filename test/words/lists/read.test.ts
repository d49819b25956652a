import { dirname } from 'node:path';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { CardSet } from '../../../src/words/cards.js';
import { formatList } from '../../../src/words/lists/export.js';
import { readList } from '../../../src/words/lists/file.js';
import { wordList } from '../../support/translator.js';

const read = (content, options) => readList(wordList(content), options);
const pairsOf = ({ entries }) => Object.fromEntries(entries.map(({ word, answers }) => [word, answers]));
const pairs = async (content, options) => pairsOf(await read(content, options));
const workbook = (sheets) =>
  writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();

const CLEAN = { città: ['city', 'town'], cane: ['dog'], perché: ['why'] };
const TSV = 'città\tcity, town\ncane\tdog\nperché\twhy\n';

describe('gives the same deck as a clean file', () => {
  test.each([
    ['TSV', TSV],
    ['CSV with a header', 'word,translation\ncittà,"city, town"\ncane,dog\nperché,why'],
    ['a BOM and CRLF', `\ufeff${TSV.replaceAll('\n', '\r\n')}`],
    ['CR alone', TSV.replaceAll('\n', '\r')],
    ['UTF-16', Buffer.from(`\ufeff${TSV}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${TSV}`, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from(TSV, 'latin1')],
    [
      'decomposed accents and invisible marks',
      TSV.normalize('NFD').replace('cane', '\u200bca\u00adne\u00a0'),
    ],
    [
      'semicolons, a title and empty rows',
      'Woche 3;\n;\nItalienisch;Englisch\ncittà;city, town\n;\ncane;dog\nperché;why\n;\n',
    ],
    ['a sep= line', 'sep=;\ncittà;"city; town"\ncane;dog\nperché;why'],
    ['a line break in a cell', 'città,"city\ntown"\n"cane","dog"\nperché,why'],
    ['numbers and scores', '1,città,city;town,0,0,\n2,cane,dog,3,1,\n3,perché,why,0,2,'],
    ['grammar between', 'città;n. f.;city / town\ncane;noun;dog\nperché;adv;why'],
    [
      'named columns in any order',
      'Notes,Meaning,No.,Term\nbig,city/town,1,città\n,dog,2,cane\n,why,3,perché',
    ],
    ['examples after', 'città\tcity, town\tUna città.\ncane\tdog\tIl cane abbaia.\nperché\twhy\t'],
    ['empty first columns', ',,città,city/town\n,,cane,dog\n,,perché,why'],
    ['a repeated word', 'città\tcity\ncane\tdog\nCittà\ttown, City/\nperché\twhy'],
    [
      'an Anki export',
      '#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n#tags column:5\n' +
        '"#k3"\tA::B\t<b>città</b> [sound:c.mp3]\t<div>city</div><div>town</div>\tx\n' +
        'Z9\tA::B\tcane\tdog&nbsp;<img src="d.png">\t\nq1\tA::B\tperch&eacute;\twhy<br>\t',
    ],
    [
      'Anki saved by a spreadsheet',
      '#separator:tab;;\n#html:false;;\ncittà;city, town;\ncane;dog;\nperché;why;',
    ],
    [
      'Anki with named columns and a field of sound',
      '#columns:Back;Audio;Front\ncity, town;[sound:a.mp3];città\ndog;;cane\nwhy;<img src=x>;perché',
    ],
    [
      'Anki cards that repeat the front',
      'città\tcittà<hr id=answer>city, town\ncane\t<!--x-->dog<o:p></o:p>\nperché\twhy',
    ],
    ['a header that is half known', 'Lemmi,Meaning\ncittà,city/town\ncane,dog\nperché,why'],
    ['a header that names nothing', 'Column 1,Column 2\ncittà,city/town\ncane,dog\nperché,why'],
    [
      'Google Translate',
      'Italian,English,città,city/town\nItalian,English,cane,dog\nItalian,English,perché,why',
    ],
    ['Quizlet with semicolons and a line break', 'città,city\ntown;cane,dog;perché,why'],
    [
      'typed with grammar between',
      'a) città - n.f. - city, town\nb) cane - n.m. - dog\nc) perché - adv. - why',
    ],
    ['typed with colons and tight commas', 'città: city,town\ncane: dog,Dog\nperché: why,Why'],
    ['Quizlet with commas', 'città,city, town\ncane,dog\nperché,why'],
    ['Quizlet on one line', 'città,city, town;cane,dog;perché,why;'],
    ['Quizlet with tabs on one line', 'città\tcity; town;cane\tdog;perché\twhy'],
    ['typed with dashes', 'Unit 4: Places\n\ncittà - city, town\ncane – dog\nperché—why'],
    ['typed with numbers', '1. città = city / town\n2) cane=dog\n3.\tperché → why'],
    ['typed with bullets and colons', '- città: city, town\n- cane: dog\n• perché : why'],
    ['typed with commas', 'città, city, town\ncane, dog\nperché, why'],
    ['typed with hyphens', 'città-city, town\ncane-dog\nperché-why'],
    ['typed with brackets', 'città (city, town)\ncane (dog)\nperché (why)'],
    [
      'a Markdown table',
      '| Italian | English |\n|---|---|\n| **città** | city, town |\n| cane | dog |\n| perché | why |',
    ],
  ])('%s', async (_, content) => {
    expect(await pairs(content)).toEqual(CLEAN);
  });

  test('a workbook, whose other sheets are named', async () => {
    const rows = [
      ['My words'],
      [],
      ['Italian', 'English', 'Score'],
      ['città', 'city\ntown', 3],
      ['cane', 'dog', 1],
      ['perché', 'why'],
    ];
    const bytes = await workbook({
      One: rows,
      Two: [
        ['vero', true],
        ['due', 2],
      ],
    });
    const list = await read(bytes);
    expect(pairsOf(list)).toEqual(CLEAN);
    expect(list.skipped.map(({ line }) => line)).toEqual([1, 3]);
    expect(list.notes).toEqual([
      expect.stringMatching(/"Two".*--sheet/),
      expect.stringMatching(/Column 3 .* not used/),
    ]);
    expect(await pairs(bytes, { sheet: 'Two' })).toEqual({ vero: ['true'], due: ['2'] });
    await expect(read(bytes, { sheet: 'Three' })).rejects.toThrow(/no sheet "Three", only "One", "Two"/);
  });
});

test.each([
  ['riva\tbank (river, lake) / shore', { riva: ['bank (river, lake)', 'shore'] }],
  ['riva,bank (river,lake)\ncane,dog', { riva: ['bank (river,lake)'], cane: ['dog'] }],
  [
    'arc-en-ciel - rainbow\nbelle-mère - mother-in-law',
    { 'arc-en-ciel': ['rainbow'], 'belle-mère': ['mother-in-law'] },
  ],
  ['Come stai?\tHello, how are you?', { 'Come stai?': ['Hello, how are you?'] }],
  ['mille\t1,000\nmezzo\t1/2, km/h', { mille: ['1,000'], mezzo: ['1/2', 'km/h'] }],
  [
    'friend\tamico/a\ntall\talto, -a\nwoman\tdie Frau, -en',
    { friend: ['amico', 'amica'], tall: ['alto', 'alta'], woman: ['die Frau'] },
  ],
  ['parola,word\ndomanda,question', { parola: ['word'], domanda: ['question'] }],
  ['nullo,null\nuno,1', { nullo: ['null'], uno: ['1'] }],
  ['cella\tcell phone, cell (phone)', { cella: ['cell phone', 'cell (phone)'] }],
  [
    'a\theureux, -euse\nb\tattore/trice\nc\tLehrer*in\nd\tinglés/a\ne\tinside/in',
    {
      a: ['heureux', 'heureuse'],
      b: ['attore', 'attrice'],
      c: ['Lehrer', 'Lehrerin'],
      d: ['inglés', 'inglesa'],
      e: ['inside', 'in'],
    },
  ],
  [
    'a\the/she is\nb\tto turn on/off\nc\tan|rufen',
    { a: ['he is', 'she is'], b: ['to turn on', 'to turn off'], c: ['anrufen'] },
  ],
  [
    'a\t1. to fly 2. to steal; 3. to rob\nb\tchat m\nc\tmaison, f.\nd\twarten auf + Akk.\ne\t1. Mai',
    {
      a: ['to fly', 'to steal', 'to rob'],
      b: ['chat (m)'],
      c: ['maison'],
      d: ['warten auf (+ Akk.)'],
      e: ['1. Mai'],
    },
  ],
  ['cat\tقط، هر\ndog\tいぬ／イヌ\nbad\t#N/A', { cat: ['قط', 'هر'], dog: ['いぬ', 'イヌ'] }],
  ['der Hund, -e\ndie Katze, -n', { 'der Hund, -e': [], 'die Katze, -n': [] }],
  ['meno\ta < b & c', { meno: ['a < b & c'] }],
  ['#html:false\ngrassetto\t<b>', { grassetto: ['<b>'] }],
  [
    'Words\nfinestra\r\n\r\nla casa (f.) \nbene, grazie\ncaffè',
    { finestra: [], 'la casa (f.)': [], 'bene, grazie': [], caffè: [] },
  ],
])('%j keeps what belongs together', async (content, expected) => {
  expect(await pairs(content)).toEqual(expected);
});

test('the translations at the end of a long bare list are found', async () => {
  const bare = Array.from({ length: 20_000 }, (_, n) => `parola${n}\n`).join('');
  expect((await read(`${bare}cane\tdog\n`)).entries.at(-1)).toEqual({ word: 'cane', answers: ['dog'] });
});

test('every row that gives no entry is reported with its line', async () => {
  const { entries, skipped } = await read(
    [
      '# mine',
      'casa\t"house',
      'home"',
      'gatto',
      '\tcat',
      '{{c1::Roma}} è\tx',
      `${'a'.repeat(151)}\tlong`,
      'ca\u001b[2Jne\tdog',
      '???\twhat',
    ].join('\n'),
  );
  expect(entries).toEqual([{ word: 'casa', answers: ['house', 'home'] }]);
  expect(skipped.map(({ line, reason }) => `${line} ${reason}`)).toEqual(
    [
      /^1 a comment/,
      /^4 .*no translation/,
      /^5 .*no word/,
      /^6 .*cloze/,
      /^7 .*over 150/,
      /^8 .*control/,
      /^9 .*not a word/,
    ].map((each) => expect.stringMatching(each)),
  );
});

test('--columns, --encoding and the languages settle what a file leaves open', async () => {
  const three = '狗,gǒu,dog\n猫,māo,cat\n';
  expect(await pairs(three, { columns: ['1', '2'] })).toEqual({ 狗: ['gǒu'], 猫: ['māo'] });
  expect(await pairs(three, { columns: ['1', '3'] })).toEqual({ 狗: ['dog'], 猫: ['cat'] });
  expect(await pairs('A,B,C\ndog,hound,cane', { columns: ['c', 'A', 'B'] })).toEqual({
    cane: ['dog', 'hound'],
  });
  expect(await pairs('English,Italian\ndog,cane', { from: 'it', to: 'en' })).toEqual({ cane: ['dog'] });
  expect(await pairs('Русский,Английский\nдом,house', { from: 'ru', to: 'en' })).toEqual({ дом: ['house'] });
  expect(await pairs('Kanji,Kana,English\n猫,ねこ,cat', { from: 'ja', to: 'en' })).toEqual({ 猫: ['cat'] });
  expect(await pairs(iconv.encode('犬,dog\nがっこう,school', 'shift_jis'), { from: 'ja', to: 'en' })).toEqual(
    { 犬: ['dog'], がっこう: ['school'] },
  );
  expect(await pairs(iconv.encode('학교,school\n친구,friend', 'cp949'), { from: 'ko', to: 'en' })).toEqual({
    학교: ['school'],
    친구: ['friend'],
  });
  expect(await pairs(iconv.encode('cœur;l’heart', 'windows-1252'))).toEqual({ cœur: ['l’heart'] });
  const polish = iconv.encode('łódź;boat\n', 'windows-1250');
  expect((await read(polish)).notes).toEqual([expect.stringContaining('--encoding')]);
  for (const options of [{ encoding: 'windows-1250' }, { from: 'pl', to: 'en' }])
    expect(await pairs(polish, options)).toEqual({ łódź: ['boat'] });
});

test.each([
  ['\n \n', /holds no words/],
  ['cane,dog\n"a\nb",c\n"gatto,cat\ntopo,mouse\n', /Line 4: a quote is opened and not closed/],
  ['cane\tdog\ngatto\t"cat\ntopo\tmouse"\n', /Line 2: a quote is opened and not closed/],
  [`cane,dog\n${'a,'.repeat(200_000)}`, /Line 2: it is over 100000 bytes/],
  ['%PDF-1.7\n', /not a word list/],
  ['[{"word": "cane"}]', /not a word list/],
  [Buffer.from('cane\tdog\n', 'utf16le'), /NUL bytes.*--encoding utf-16le/],
  ['PK\x03\x04 broken', /not an .xlsx workbook/],
  [Array.from({ length: 50_001 }, (_, n) => `w${n}`).join('\n'), /at most 50000 entries/],
  ['a\n'.repeat(200_001), /over 200000 lines/],
  [Buffer.alloc(10_000_001, 'a'), /over the limit of 10 MB/],
])('bad file %# names the cause', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test('a wrong path or option names the cause', async () => {
  await expect(readList(dirname(wordList('')))).rejects.toThrow(/It is a folder/);
  await expect(read(TSV, { encoding: 'klingon' })).rejects.toThrow(/no encoding "klingon"/);
  await expect(read(TSV, { columns: ['1', '3'] })).rejects.toThrow(/no column "3"/);
});

test('an export starts no cell with a formula, and imports as the same cards', async () => {
  const pieces = [
    ...'=+-@#\'",;/()[]&<>*`|. \n',
    'a',
    'è',
    'Yes',
    'word',
    '1',
    '&amp;',
    '<b>',
    '**',
    '[sound:x]',
    '{{c1::',
    'Unit 4',
    ' - ',
  ];
  const text = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(text, fc.array(text, { minLength: 1, maxLength: 3 })), {
        minLength: 8,
        maxLength: 20,
      }),
      async (entries) => {
        const set = new CardSet();
        set.add({ word: 'cane', answers: ['dog'] });
        for (const [word, answers] of entries) set.add({ word, answers });
        const cards = set.cards.filter(({ answers }) => answers.length > 0);
        const csv = formatList(cards);
        expect(csv).not.toMatch(/(?:^"?|[,;] ?"?)[=+\-@]/m);
        expect((await read(csv)).entries).toEqual(cards);
      },
    ),
  );
});
