import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { inEnglish } from '../../../src/i18n/messages.js';
import { CardSet } from '../../../src/words/cards.js';
import { listOf } from '../../../src/words/lists/entries.js';
import { formatForAnki, formatList } from '../../../src/words/lists/export.js';
import { listOfBytes } from '../../../src/words/lists/read.js';

const read = (text, options = {}) => listOfBytes(Buffer.from(text), options);
const rolesOf = async (text, options = {}) =>
  (await read(text, options)).columns.map(({ role }) => role).join(' ');
const notesOf = async (text, options = {}) => (await read(text, options)).notes.map(inEnglish);
const pairs = async (text, options = {}) =>
  (await read(text, options)).entries.map(({ word, answers }) => `${word}=${answers.join('|')}`).join(' ');

test.each([
  ['Infinitiv;Präteritum;Partizip II;Übersetzung\ngehen;ging;gegangen;to go', 'word forms forms answer'],
  ['Infinito;Pass. rem.;Part.;Traduzione\nfare;feci;fatto;to do', 'word forms forms answer'],
  ['Base;2nd;3rd;Significado\ngo;went;gone;ir\nbe;was;been;ser', 'word forms forms answer'],
  ['go;went;gone;gehen\nsee;saw;seen;sehen', 'word forms forms answer'],
  ['gehen;Ich ging heim;to go\nessen;Er isst gern;to eat', 'word example answer'],
  ['Present;Past;Norsk\ngo;went;gå', 'word forms answer'],
  ['Haus;Häuser;house\nBuch;Bücher;book', 'word forms answer'],
  ['merci;mehr-SEE;thanks\nsalut;sah-LOO;hi', 'word reading answer'],
  [
    'Nr.,Wort,Lautschrift,Bedeutung,Beispielsatz,Lektion\n1,dog,dɒɡ,Hund,Hi,2',
    'ignored word reading answer example tags',
  ],
  ['Palabra,Definición,Traducción\ncasa,edificio,house', 'word note answer'],
  ['Word,Meaning 1,Meaning 2,Remarks\nbanco,bank,bench,common', 'word answer answer note'],
  ['de,en,example_en,example_de\nHund,dog,A dog.,Ein Hund.', 'word answer exampleTranslation example'],
  [
    "Mot,Traduction,Exemple,Traduction de l'exemple\nchat,cat,Un chat.,A cat.",
    'word answer example exampleTranslation',
  ],
  ['English,French,German\ndog,chien,Hund', 'word answer ignored'],
  ['Kana,English\nねこ,cat', 'word answer'],
  ['English,Romaji\ncat,neko', 'word answer'],
  ['Sentence,Translation\nIl pleut.,It rains.', 'word answer'],
  ['Word,Notes\ncane,an animal', 'word note'],
  ['dog\t[dɒɡ]\tHund\ncat\t[kæt]\tKatze', 'word reading answer'],
  ['father\tˈfɑːðə\tpère\nmother\tˈmʌðə\tmère\npen\tpen\tstylo', 'word reading answer'],
  ['犬,いぬ,dog\n水,みず,water\nパン,,bread', 'word reading answer'],
  ['犬,inu,dog\n学校,gakkō,school\n水,mizu,water', 'word reading answer'],
  ['犬,いぬ,inu,dog\n水,みず,mizu,water', 'word reading reading answer'],
  ['你好,ni3 hao3,hello\n谢谢,xie4xie5,thanks', 'word reading answer'],
  ['愛,爱,ài,love\n貓,猫,māo,cat', 'word note reading answer'],
  ['собака,sobaka,dog\nкошка,koshka,cat\nдом,dom,house', 'word reading answer'],
  ['drink;drank;drunk;boire\nspeak;spoke;spoken;parler\ngo;went;gone;aller', 'word forms forms answer'],
  ['der Hund;die Hunde;dog\ndas Haus;die Häuser;house', 'word forms answer'],
  ['rex|regis, m.|king\nlex|legis, f.|law', 'word forms answer'],
  ['Hund;-e;m;dog\nKatze;-n;f;cat', 'word forms note answer'],
  [
    'perro\tEl perro ladra.\tThe dog barks.\tdog\ngato\tMi gato duerme.\tMy cat sleeps.\tcat',
    'word example exampleTranslation answer',
  ],
  ['perro\tmi perro es grande\tdog\ngato\ttengo un gato\tcat', 'word example answer'],
  ['Il cane abbaia.\tcane\tdog\nIl gatto dorme.\tgatto\tcat', 'example word answer'],
  [
    'Come stai oggi?\tHow are you?\tinformal\nDove abita Lei?\tWhere do you live?\tformal',
    'word answer note',
  ],
  ['a.mp3,cane,dog,A1\nb.mp3,gatto,cat,A2', 'ignored word answer tags'],
  ['pets,cane,dog\npets,gatto,cat\nfood,pane,bread\nfood,mela,apple', 'tags word answer'],
])('the columns of %j are: %s', async (text, roles) => {
  expect(await rolesOf(text)).toBe(roles);
});

test('a card keeps the details of its row', async () => {
  const list = await read(
    'Englisch;Past;Past participle;IPA;Deutsch;Example;Example translation;Notiz;Unit;Tags\n' +
      'go;went;gone;ɡəʊ;gehen;I {{c1::go}} home.;Ich gehe heim.;irregular;3;verbs, A1\nsun;-;;;Sonne',
  );
  expect(list).toMatchObject({ header: true, from: 'en', to: 'de', notes: [] });
  expect(list.entries).toEqual([
    {
      word: 'go',
      answers: ['gehen'],
      forms: ['went', 'gone'],
      reading: 'ɡəʊ',
      example: 'I go home.',
      exampleTranslation: 'Ich gehe heim.',
      note: 'irregular',
      tags: ['Unit 3', 'verbs', 'A1'],
    },
    { word: 'sun', answers: ['Sonne'] },
  ]);
  expect(list.columns[4]).toEqual({
    number: 5,
    name: 'Deutsch',
    role: 'answer',
    samples: ['gehen', 'Sonne'],
  });
});

test('a detail that is too long is cut short and reported, and its row stays', async () => {
  const { entries, notes } = await read(`word,meaning,note\ncane,dog,${'long '.repeat(200)}`);
  expect(entries[0]?.note).toMatch(/^(long ){99}long…$/);
  expect(notes).toMatchObject([{ id: 'note.shortened', params: { line: 2 } }]);
});

test('a header names the languages, and the options overrule it aloud', async () => {
  const text = 'Français;Anglais\nchat;cat';
  expect(await read(text)).toMatchObject({ from: 'fr', to: 'en' });
  expect(await read(text, { from: 'en' })).toMatchObject({ to: 'fr', entries: [{ word: 'cat' }] });
  expect(await read(text, { to: 'fr' })).toMatchObject({ from: 'en', entries: [{ word: 'cat' }] });
  expect(await read('Word (Spanish),Meaning\ngato,cat')).toMatchObject({ from: 'es', to: undefined });
  expect(await notesOf(text, { from: 'it', to: 'en' })).toEqual([expect.stringContaining('"Français"')]);
});

test('the user says which row is the header, and what each column holds', async () => {
  expect(await pairs('Wort,meaning\nHund,dog', { header: false })).toBe('Wort=meaning Hund=dog');
  expect(await pairs('mine,yours\nHund,dog', { header: true })).toBe('Hund=dog');
  const three = 'A,B,C\ncane,hound,dog';
  expect(await rolesOf(three, { roles: { C: 'answer', 2: 'tags' } })).toBe('word tags answer');
  expect(await rolesOf(three, { roles: { 1: 'ignored' } })).toBe('ignored word answer');
  await expect(read(three, { roles: { 1: 'word', 2: 'word' } })).rejects.toThrow(/Only one column/);
  await expect(read('cane,dog', { roles: { 1: 'note', 2: 'answer' } })).rejects.toThrow(
    /must hold the words/,
  );
});

test('no column is dropped unreported', async () => {
  const filler = Array.from({ length: 600 }, (_, at) => `w${at},m${at}\n`).join('');
  const late = await read(`${filler}cane,dog,an animal`);
  expect(late.columns[2]).toMatchObject({ role: 'note', samples: ['an animal'] });
  expect(await notesOf('1,cane,dog,[sound:a.mp3]\n2,gatto,cat,[sound:b.mp3]')).toEqual([
    expect.stringMatching(/^Column 1 .* not used/),
    expect.stringMatching(/^Column 4 .* not used/),
  ]);
  expect(await notesOf(`cane,dog${','.repeat(120)}x`)).toEqual(['Only the first 100 columns were read.']);
});

test('words that would never be asked are named', async () => {
  expect(
    await notesOf('la table = table\nle chat = cat\nl’hôtel = a hotel', { from: 'fr', to: 'en' }),
  ).toEqual([expect.stringMatching(/never asked, unless the judging is strict: "la table", "l’hôtel"\.$/)]);
});

test('a table from another source tells which row gave which entry', () => {
  const rows = [
    ['cane', 'dog'],
    ['', 'x'],
    ['gatto', 'cat'],
    ['Cane', 'dog; hound'],
  ].map((cells, at) => ({ line: at + 1, cells }));
  const { entryOfLine } = listOf({ rows, header: { line: 0, cells: ['Front', 'Back'] }, notes: [] }, {});
  expect(Object.fromEntries(entryOfLine)).toEqual({ 1: 0, 3: 1, 4: 0 });
});

describe('gives its pairs', () => {
  test.each([
    [
      'any tag',
      '#html:true\nmer\t<x-word>sea</x-word><script>if (a<b) c()</script>\nciel\t<style>i{}</style><h7>sky</h7>',
    ],
    ['tags without a directive', 'mer\t<blockquote>sea</blockquote>\nciel\t<label>sky</label>'],
    ['speech', 'mer[anki:tts lang=fr_FR voices=A]la mer[/anki:tts]\tsea[anki:play:a:0]\nciel\tsky'],
    ['only speech', 'mer\t[anki:tts lang=en_GB]sea[/anki:tts]\nciel\tsky'],
    ['a style sheet with tabs', '#separator:tab\nmer\t"<style>b {\n\tcolor: red }</style>sea"\nciel\tsky'],
    ['a colon inside the emphasis', '> **mer:** sea\n- [x] *ciel:* sky'],
    ['tagged flashcards', 'mer::sea #flashcard\nciel::sky ^a1b2'],
    ['entities at the ends', 'mer\tsea&nbsp;\nciel&#32;\tsky&nbsp;'],
    ['entities beside commas', 'mer,sea&nbsp;&nbsp;\nciel,&nbsp;sky&nbsp;'],
    ['a cloze at the back', 'mer\tsea\nEn été\tLe {{c2::soleil::astre}} brille.\nciel\tsky'],
    ['tabs that line up', 'French\t\tEnglish\nmer\t\t\tsea\nciel\t\tsky'],
    ['full-width signs', 'mer＝sea\nciel ＝ sky'],
    ['double colons', '#deck\nmer :: sea\nciel:::sky\n<!--SR:!2024-01-01,3,250-->'],
    ['front matter', '---\ntitle: Nature\ntags:\n  - a, b\n---\n# Words\nmer: sea\nciel: sky'],
    ['TOML front matter', '+++\ntitle = "Nature"\n+++\nmer = sea\nciel = sky'],
    ['emphasis', '- **mer** - _sea_\n- `ciel` - *[sky](https://example.org/sky)*'],
    ['two Markdown tables', 'Here | There\n:--|--:\nmer | *sea*\n\nMore | Words\n---|---\n__ciel__ | sky'],
    [
      'a table under much text',
      `${'Some text\n\n'.repeat(12)}| Here | There |\n|-|-|\n| [mer](a.md#b) | sea |\n| ciel | sky |`,
    ],
    [
      'an HTML table',
      '<h1 align="center">Words</h1>\n<table>\n<tr><th>FRANÇAISE</th><th>ANGLAISE</th></tr>\n<tr><td>mer</td><td>sea</td></tr><tr>\n<td>ciel\n<td class="a">sky</tr></table>',
    ],
    ['quotes around the meanings', 'mer: "sea"\nciel : "sky"'],
    ['blocks side by side', 'French,English,,French,English\nmer,sea,,ciel,sky'],
  ])('%s', async (_, text) => {
    expect(await pairs(text)).toBe('mer=sea ciel=sky');
  });

  test.each([
    ['mer - sea\négal - the = sign\nflèche - a -> b', 'mer=sea égal=the = sign flèche=a -> b'],
    ['mer: sea\nmoins: the - sign\nciel: sky', 'mer=sea moins=the - sign ciel=sky'],
    ['rex, regis m.; king\nlex, legis f.; law, rule', 'rex, regis m.=king lex, legis f.=law|rule'],
    ['rex, regis m.    king\nlex, legis f.    law', 'rex, regis m.=king lex, legis f.=law'],
    [
      '바다 sea, ocean\n사과 나무 apple tree\n하늘 sky, heaven',
      '바다=sea|ocean 사과 나무=apple tree 하늘=sky|heaven',
    ],
    ['the sea море\nsky небо', 'the sea=море sky=небо'],
    ['海 うみ sea\n空 そら sky', '海=sea 空=sky'],
    ['你好 nǐ hǎo hello\n猫 māo cat', '你好=hello 猫=cat'],
    ['海；sea\n空；sky\n山；mountain', '海=sea 空=sky 山=mountain'],
    ['بحر، sea\nسماء، sky\nجبل، mountain', 'بحر=sea سماء=sky جبل=mountain'],
    [
      'go - went - gone - aller\nsee - saw - seen - voir\nsit - sat - sat - asseoir',
      'go=aller see=voir sit=asseoir',
    ],
    ['go,went,gone;aller\nmust,had to;devoir', 'go,went,gone=aller must,had to=devoir'],
    ['inf;prét;pp;traduction\ngo;went;gone;aller', 'go=aller'],
    ['m,Zug,train,1\nf,Bahn, railway,1\nn,Buch,book,2', 'Zug=train Bahn=railway Buch=book'],
    [
      'mer    /mɛʁ/    sea\nciel   /sjɛl/   sky;heaven\neau    /o/      water',
      'mer=sea ciel=sky|heaven eau=water',
    ],
    ['바다 sea\n하늘 sky;heaven\n물 water', '바다=sea 하늘=sky|heaven 물=water'],
    ['Kanji,Kana,English\n海,うみ,sea\n,パン,bread', '海=sea パン=bread'],
    ['mer:sea;ciel:sky;eau:water', 'mer=sea ciel=sky eau=water'],
    ['aider\tto help <sb>\nprof\tLehrer_in', 'aider=to help <sb> prof=Lehrer_in'],
  ])('%j', async (text, expected) => {
    expect(await pairs(text)).toBe(expected);
  });
});

const zip = (files) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)]))),
  );

test('a visible sheet comes before a hidden one, and a chart is passed over', async () => {
  const sheet = (word) =>
    `<worksheet><row>${[word, 'x'].map((text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`).join('')}</row></worksheet>`;
  const bytes = zip({
    'xl/workbook.xml':
      '<workbook><sheet name="Chart" r:id="c"/><sheet name="Old" state="veryHidden" r:id="a"/><sheet name="New" r:id="b"/></workbook>',
    'xl/_rels/workbook.xml.rels': `<all><Relationship Id="c" Type="x/chartsheet" Target="c.xml"/>${['a', 'b'].map((id) => `<Relationship Id="${id}" Type="x/worksheet" Target="${id}.xml"/>`).join('')}</all>`,
    'xl/a.xml': sheet('old'),
    'xl/b.xml': sheet('new'),
  });
  expect(await pairs(bytes)).toBe('new=x');
  expect(await pairs(bytes, { sheet: 'Old' })).toBe('old=x');
});

const office = (stream) =>
  Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.from(stream, 'utf16le')]);
test.each([
  [
    zip({ mimetype: 'application/vnd.oasis.opendocument.spreadsheet', 'content.xml': '' }),
    /\(\.ods\).*save it as \.xlsx/,
  ],
  [zip({ 'word/document.xml': '' }), /Word document \(\.docx\).*Copy its table/],
  [office('Workbook'), /old Excel workbook \(\.xls\).*save it as \.xlsx/],
  [office('WordDocument'), /Word document \(\.doc\)/],
  [office('EncryptedPackage'), /with a password/],
  ['%PDF-1.4', /a PDF.*Copy its words/],
])('another format is named, with what to do (%#)', async (bytes, advice) => {
  await expect(read(bytes)).rejects.toThrow(advice);
});

describe('an export with details', () => {
  const pieces = [
    ...'=+-@#\'",;/()[]&<>*_`| ',
    'a',
    'è',
    '3',
    '&amp;',
    '<b>',
    '[sound:x]',
    '{{c1::a}}',
    '](#a)',
    'n/a',
  ];
  const text = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 6 });
  const items = fc.array(text, { maxLength: 3 });
  const details = { forms: items, reading: text, example: text, exampleTranslation: text, note: text };
  const decksWith = (fields) =>
    fc.array(fc.record(fields, { requiredKeys: [] }), { minLength: 1, maxLength: 8 }).map((all) => {
      const set = new CardSet();
      for (const [at, each] of all.entries()) set.add({ word: `w${at}`, answers: ['a', 'b c'], ...each });
      return set.cards;
    });

  test('imports as the same cards', () =>
    fc.assert(
      fc.asyncProperty(decksWith({ ...details, tags: items }), async (cards) => {
        expect((await read(formatList(cards))).entries).toEqual(cards);
      }),
      { numRuns: 60 },
    ));

  test('for Anki imports as the same cards too', () =>
    fc.assert(
      fc.asyncProperty(decksWith({ ...details, tags: fc.subarray(['a', 'b::c', '#1']) }), async (cards) => {
        expect((await read(formatForAnki(cards, 'Deck'))).entries).toEqual(cards);
      }),
      { numRuns: 60 },
    ));

  test('for Anki names its fields, and shows markup as text', () => {
    const cards = [{ word: '#1 <b>', answers: ['a', 'b'], note: 'x & y', tags: ['Unit 3', 'verbs'] }];
    expect(formatForAnki(cards, 'week3').split('\n')).toEqual([
      '#separator:Tab',
      '#html:true',
      '#deck:week3',
      '#columns:Front\tBack\tNote\tTags',
      '#tags column:4',
      '&#35;1 &#60;b&#62;\ta; b\tx &#38; y\t"Unit_3 verbs"',
      '',
    ]);
  });
});

test.each([
  ['dux, ducis m. leader\npax, pacis f. peace\nlux, lucis f. light', 'dux, ducis m.', 'leader'],
  ['sun /sʌn/ soleil\nmoon /muːn/ lune\nstar /stɑː/ étoile', 'sun /sʌn/', 'soleil'],
  ['sun (n) soleil\nrun (v) courir\nred (adj) rouge', 'sun (n)', 'soleil'],
  ['soleil;sun&nbsp;\nlune;moon', 'soleil', 'sun'],
  ['soleil\t\t= sun\nétoile filante\t= shooting star', 'soleil', 'sun'],
  ['soleil\t\tsun\n\tlune\t\tmoon\nétoile\tstar\t', 'soleil', 'sun'],
  ['wood;der Wald, ⸚er\ntree;der Baum, ⸚e', 'wood', 'der Wald'],
])('%j starts with %j, which is %j', async (text, word, answer) => {
  expect((await read(text)).entries[0]).toMatchObject({ word, answers: [answer] });
});

test('colons with spaces part further columns, and a gender ends a Latin word', async () => {
  expect(await pairs('neige : snow : nezh\npluie : rain : plwee\nvent: wind : von')).toBe(
    'neige=snow pluie=rain vent=wind',
  );
  expect(
    await pairs('rosa, rosae, f., rose, flower\ndona, donorum, n.pl., gifts\ndux, ducis, m./f., leader'),
  ).toBe('rosa, rosae, f.=rose|flower dona, donorum, n.pl.=gifts dux, ducis, m./f.=leader');
});

test('two languages in a header are the pair, whatever stands before them', async () => {
  expect(await rolesOf('Heft;Italienisch;Deutsch\nrot;la neve;Schnee\nblau;il sole;Sonne')).toBe(
    'note word answer',
  );
});

describe('the languages of a list that names none', () => {
  const GERMAN = 'die Brücke;the bridge\nder Löffel;the spoon\nschlafen;to sleep';

  test.each([
    [GERMAN, 'de', 'en'],
    [
      "to wait;attendre\nto choose;choisir\nthe boat;le bateau\nthe star;l'étoile\na pear;une poire",
      'en',
      'fr',
    ],
    ['el niño;il bambino\nlos ojos;gli occhi\nla canción;la canzone\nel queso;il formaggio', 'es', 'it'],
    ['たべる;есть\n山;горы\nねこ;кошка', 'ja', 'ru'],
    ['la luna;moon\nla casa;home', undefined, undefined],
    ['山;1\n水;2', undefined, undefined],
  ])('are proposed only where the text is clear: %j', async (text, from, to) => {
    const list = await read(text);
    expect(list.likely).toEqual({ from, to });
    expect([list.from, list.to]).toEqual([undefined, undefined]);
  });

  test('a note says where the flags or the header plainly disagree', async () => {
    const note = 'Column 1 seems to be in the language "de", but is saved as "it".';
    expect(await notesOf(GERMAN, { from: 'it', to: 'en' })).toEqual([note]);
    expect(await notesOf(`Italiano;English\n${GERMAN}`)).toEqual([note]);
    expect(await notesOf(GERMAN, { from: 'de-CH', to: 'en-GB' })).toEqual([]);
    expect(await notesOf(GERMAN, { from: 'lb', to: 'en' })).toEqual([]);
  });
});
