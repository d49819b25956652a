import { unzipSync, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { inEnglish } from '../../src/i18n/messages.js';
import { QuizzleError } from '../../src/protocol/errors.js';
import { select } from '../../src/words/anki/choice.js';
import { readPackage } from '../../src/words/anki/collection.js';
import { historyOf } from '../../src/words/anki/history.js';
import { tableOfNotes } from '../../src/words/anki/table.js';
import { attemptAt } from '../../src/words/attempt.js';
import { listOf } from '../../src/words/lists/entries.js';
import { listOfBytes } from '../../src/words/lists/read.js';
import { acceptedAnswers, shownAnswer } from '../../src/words/notation/shown.js';
import { rosterOfBytes } from '../../src/words/roster/read.js';
import { CLOZE, collectionOf, FORMATS, packageOf, zstdOf } from '../support/anki.js';
import { seededRandom } from '../support/basics.js';
import { pickWith, SOAK_TIMEOUT_MS, soaking, spread } from '../support/soak.js';

const NOTATION = [
  ['der Hund, -e', 'dog, hound'],
  ['gehen, ging, ist gegangen', 'to go, went, gone'],
  ['fatigué(e)', 'tired (adj.); worn out'],
  ["l'ami / l'amie", 'friend (m/f)'],
  ['sich (auf etw.) freuen', 'to look forward to sth.'],
  ['el/la niño, -a', '1. boy/girl 2. child [fam.]'],
  ['電車（でんしゃ）', 'train'],
  ['Lehrer*in', 'teacher <pl. -s>'],
  ['Wie geht es dir?', 'How are you, then?'],
];
const TABLE = [
  ['Deutsch', 'English', 'Example', 'Tags'],
  ...NOTATION.map((pair, at) => [...pair, `Das ist Satz Nummer ${at}.`, 'unit 1']),
];
const PUPILS = [
  ['No.', 'Surname', 'First name', 'Born'],
  ['1', 'Rossi', 'Anna', '03.04.2014'],
  ['2', 'Müller-Lüdenscheidt', 'Jörg', '01.12.2013'],
  ['3', "O'Neill, Jr.", 'Seán', '30.06.2014'],
];
/** What these formats give a meaning to. */
const TOKENS = [
  ...'\t\n\r,;:"\'()[]{}<>/\\|-–=*#~.…0 （）\0\u00a0\u0301\u200b\ufeff',
  ...[
    ' - ',
    '<b>',
    '<br>',
    '&#x110000;',
    '&amp;',
    '{{',
    '}}',
    '::',
    '[sound:',
    '#separator:',
    '#columns:',
    'sep=',
  ],
  ...[
    'to ',
    'der ',
    'sich ',
    ' or ',
    ', -',
    '1. ',
    '-1',
    '1e309',
    '99999999999',
    '__proto__',
    'constructor',
    '😀',
  ],
];
const LANGUAGES = ['en', 'de', 'fr', 'it', 'es', 'ja', 'la'];

const textOf = (rows, separator) => rows.map((cells) => cells.join(separator)).join('\n');
const quoted = (rows) => rows.map((cells) => cells.map((cell) => `"${cell}"`));
const textsOf = (rows) => [
  ...['\t', ' - ', '\n'].map((separator) => Buffer.from(textOf(rows, separator))),
  Buffer.from(`#separator:tab\n#html:true\n#tags column:4\n${textOf(rows, '\t')}`),
  iconv.encode(textOf(quoted(rows), ';'), 'windows-1252'),
  iconv.encode(textOf(quoted(rows), ','), 'utf-16'),
];

/** Seeded ways to damage a file. */
function mutator(seed) {
  const random = seededRandom(spread(seed));
  const pick = pickWith(random);
  const below = (limit) => Math.floor(random() * limit);
  const overwritten = (bytes) => {
    const copy = Buffer.from(bytes);
    // Most of a small database is empty, and damage there would show nothing.
    const used = [...copy.keys()].filter((at) => copy[at] !== 0);
    do copy[pick(used) + below(2)] = pick([0, 1, 127, 255, below(256)]);
    while (random() < 0.7);
    return copy;
  };
  const spliced = (bytes) => {
    const at = below(bytes.length);
    const piece = pick([Buffer.from(pick(TOKENS)), bytes.subarray(at, at + below(40)), Buffer.alloc(0)]);
    // A long run is what makes a pattern or a parser slow.
    const run = Array(pick([1, 1, 1, 2, 8, 60, 2000])).fill(piece);
    const result = Buffer.concat([
      bytes.subarray(0, at),
      ...run,
      bytes.subarray(at + pick([0, 0, 1, below(40)])),
    ]);
    return random() < 0.5 ? spliced(result) : result;
  };
  const cut = (bytes) => bytes.subarray(0, below(bytes.length));
  const any = (bytes) => pick([overwritten, spliced, spliced, spliced, cut])(bytes);
  const text = (original) => spliced(Buffer.from(original)).toString();
  /** Damage inside an archive, which its checksums then do not give away. */
  const inZip = (bytes) => {
    const files = unzipSync(bytes);
    const name = pick(Object.keys(files));
    return zipSync({ ...files, [name]: any(files[name]) }, { level: 0 });
  };
  return { pick, overwritten, any, text, workbook: (bytes) => pick([any, inZip, inZip, inZip])(bytes) };
}

/**
 * Each input must be read, or refused in the product's own words. The time-out catches a reader that hangs, and the
 * slowest input is noted in the report. Input number N is made again from the seed N.
 */
function fuzz(what, count, prepare, expected = ['read', 'refused']) {
  test(`${count} damaged ${what} are each read, or refused with a reason`, {
    timeout: SOAK_TIMEOUT_MS,
  }, async ({ annotate }) => {
    const read = await prepare();
    const outcomes = new Set();
    let slowest = { ms: 0, seed: 0 };
    for (let seed = 1; seed <= count; seed++) {
      const startedAt = performance.now();
      try {
        await read(mutator(seed));
        outcomes.add('read');
      } catch (error) {
        if (!(error instanceof QuizzleError)) throw new Error(`Seed ${seed} met a bug.`, { cause: error });
        expect(error.message, `seed ${seed}`).not.toMatch(
          /Cannot read prop|is not a function|is not iterable/,
        );
        outcomes.add('refused');
      }
      const ms = performance.now() - startedAt;
      if (ms > slowest.ms) slowest = { ms, seed };
    }
    await annotate(`The slowest was seed ${slowest.seed}, at ${Math.round(slowest.ms)} ms.`);
    expect([...outcomes].sort()).toEqual(expected);
  });
}

/** Does with a list what its preview does. */
function show({ entries, skipped, notes, from, to }) {
  for (const remark of [...notes, ...skipped.slice(0, 20).map(({ reason }) => reason)]) inEnglish(remark);
  for (const card of entries.slice(0, 20)) {
    expect(card.word).not.toBe('');
    acceptedAnswers(card, { from, to });
  }
}

fuzz('lists', soaking(150, 20_000), () => {
  const files = [TABLE, NOTATION].flatMap(textsOf);
  return async ({ pick, any }) =>
    show(await listOfBytes(any(pick(files)), { from: pick([undefined, 'de']) }));
});

fuzz('workbooks', soaking(60, 10_000), async () => {
  const file = await writeWorkbook([...TABLE, [1.5, true]]).toBuffer();
  return async ({ workbook }) => show(await listOfBytes(workbook(file)));
});

fuzz('rosters', soaking(150, 20_000), async () => {
  const [files, file] = [textsOf(PUPILS), await writeWorkbook(PUPILS).toBuffer()];
  return async ({ pick, any, workbook }) => {
    const { names } = await rosterOfBytes(pick([true, false, false]) ? workbook(file) : any(pick(files)));
    expect(names).not.toContain('');
  };
});

fuzz(
  'entries in notation',
  soaking(500, 100_000),
  () =>
    ({ pick, text }) => {
      const [answer, word] = [pick(NOTATION.flat()), pick(NOTATION.flat())];
      const card = {
        word: text(word).slice(0, 200),
        answers: [text(answer).slice(0, 200)],
        reversed: pick([true, undefined]),
      };
      const judging = { from: pick(LANGUAGES), to: pick(LANGUAGES), strict: pick([true, false]) };
      acceptedAnswers(card, judging);
      for (const typed of [shownAnswer(card, judging), text(answer).slice(0, 1000)])
        attemptAt(card, typed, judging);
    },
  ['read'],
);

fuzz('Anki packages', soaking(40, 5000), async () => {
  const notes = [
    ...NOTATION.map((fields, at) => ({
      fields,
      tags: 'unit::1',
      reviews: [[[1000 + at, 3]], [[2000 + at, 1]]],
    })),
    { fields: ['<b>Katze</b>[sound:a.mp3]', 'cat<br><img src="a.png">'], deck: 'German::Animals' },
    { fields: ['Der {{c1::Hund}}', ''], type: CLOZE },
  ];
  const originals = await Promise.all(
    FORMATS.map(async (format) => [
      format,
      await collectionOf(notes, format),
      await packageOf(notes, format),
    ]),
  );
  return async ({ pick, any, overwritten, text }) => {
    const [format, collection, whole] = pick(originals);
    const packed = (bytes, spoil = (same) => same) =>
      zipSync(
        { [`collection.${format}`]: spoil(format === 'anki21b' ? zstdOf(bytes) : bytes) },
        { level: 0 },
      );
    const bytes = await pick([
      () => any(whole),
      () => packed(collection, any),
      () => packed(overwritten(collection)),
      () => packed(overwritten(collection)),
      async () =>
        packed(
          await collectionOf(
            notes.map((note) => ({ ...note, fields: note.fields.map(text) })),
            format,
          ),
        ),
    ])();
    const source = {
      size: bytes.length,
      read: async (at, length) => new Uint8Array(bytes.subarray(at, at + length)),
    };
    const table = tableOfNotes(select(await readPackage(source), {}), {});
    const list = listOf(table, {});
    historyOf(table, list);
    show(list);
  };
});
