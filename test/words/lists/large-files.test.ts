import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { listOfBytes } from '../../../src/words/lists/read.js';

const cell = (text, address = '') => `<c ${address} t="inlineStr"><is><t>${text}</t></is></c>`;
const PAIR = `<row>${cell('cane')}${cell('dog')}</row>`;
const DOG = [{ word: 'cane', answers: ['dog'] }];

/** Every sheet has the same rows. */
function workbook({ rows = PAIR, strings = '', styles = '', sheets = 1, settings = '' }, level: 0 | 1 = 1) {
  const each = (tag) => Array.from({ length: sheets }, (_, at) => tag(at)).join('');
  const parts = {
    'xl/workbook.xml': `<workbook>${settings}${each((at) => `<sheet name="S${at}" r:id="r${at}"/>`)}</workbook>`,
    'xl/_rels/workbook.xml.rels': `<all>${each((at) => `<Relationship Id="r${at}" Type="x/worksheet" Target="/s.xml"/>`)}</all>`,
    'xl/sharedStrings.xml': `<sst>${strings}</sst>`,
    'xl/styles.xml': `<styleSheet>${styles}</styleSheet>`,
    's.xml': `<x:worksheet><x:sheetData>${rows}</x:sheetData></x:worksheet>`,
  };
  const files = Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)]);
  return Buffer.from(zipSync(Object.fromEntries(files), { level }));
}

function withSheetSize(bytes: Buffer, size: number) {
  bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
  return bytes;
}

describe('a workbook', () => {
  test('with a value in the last cell gives its words, and reports that row', async () => {
    const rows = `${PAIR}<row r="1048576">${cell('x', 'r="XFD1048576"')}</row>`;
    const { entries, skipped } = await listOfBytes(workbook({ rows }));
    expect(entries).toEqual(DOG);
    expect(skipped).toMatchObject([{ line: 1_048_576, reason: { id: 'row-without-word' } }]);
  });

  test('is read whatever size it states, and unpacked too', async () => {
    for (const bytes of [withSheetSize(workbook({}), 1), workbook({}, 0)])
      expect((await listOfBytes(bytes)).entries).toEqual(DOG);
  });

  test('gives each kind of cell as it is shown', async () => {
    const values = [
      ['t="s"', 0, 'l’été & 😀'],
      ['t="str"', 'a_x0041_', 'aA'],
      ['t="b"', 0, 'false'],
      ['s="0"', '2.50', '2.5'],
      ['s="1"', 45352, '2024-03-01'],
      ['s="2"', 0.395833333333333, '9:30'],
      ['s="3"', 7, '7'],
      ['t="d"', '2024-03-02T00:00:00Z', '2024-03-02'],
    ];
    const parts = {
      rows: values
        .map(([kind, value], at) => `<row>${cell(`w${at}`)}<c ${kind}><f>1</f><v>${value}</v></c></row>`)
        .join(''),
      strings: '<si><r><t>l’é</t></r><r><t>té &amp; &#x1F600;</t></r><rPh><t>ete</t></rPh></si>',
      styles: `<numFmts><numFmt numFmtId="164" formatCode="[$-409]h:mm AM/PM"/><numFmt numFmtId="165" formatCode="0 &quot;days&quot;"/></numFmts>
        <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
        <cellXfs>${[0, 14, 164, 165].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs>`,
    };
    const { entries, notes } = await listOfBytes(workbook(parts));
    expect(entries.map(({ answers }) => answers[0])).toEqual(values.map(([, , shown]) => shown));
    expect(notes).toMatchObject([{ id: 'note.formatted-cell', params: { row: 4 } }]);
    const fromMac = await listOfBytes(workbook({ ...parts, settings: '<workbookPr date1904="1"/>' }));
    expect(fromMac.entries[4]?.answers).toEqual(['2028-03-02']);
  });

  const spaces = `${PAIR}${' '.repeat(1_000_000)}`;
  const sharedText = '<row><c t="s"><v>0</v></c></row>';
  test.each([
    ['a huge stated size', () => withSheetSize(workbook({}), 400e6), /unpacks to over 100 MB/],
    [
      'a size that lies',
      () => withSheetSize(workbook({ rows: spaces }), 1),
      /over 400000 bytes in one piece/,
    ],
    [
      'a huge shared text',
      () => workbook({ strings: `<si>${`<t>${'a'.repeat(999)}</t>`.repeat(500)}</si>` }),
      /in one piece/,
    ],
    [
      'one long text in many cells',
      () => workbook({ rows: sharedText.repeat(400), strings: `<si><t>${'a'.repeat(30_000)}</t></si>` }),
      /over 10000000 characters/,
    ],
    [
      'wide rows',
      () => workbook({ rows: '<row><c r="XFD1"><v>1</v></c></row>'.repeat(10_000) }),
      /over 1000000 cells/,
    ],
    ['many texts', () => workbook({ strings: '<si/>'.repeat(500_001) }), /over 500000 different texts/],
    [
      'many elements',
      () => workbook({ sheets: 500, rows: '<a/>'.repeat(10_000) }),
      /over 5000000 XML elements/,
    ],
    ['many sheets', () => workbook({ sheets: 501 }), /over 500 sheets/],
    [
      'sheets that share their data',
      () => workbook({ sheets: 500, rows: ' '.repeat(300_000) }),
      /unpacks to over 100 MB/,
    ],
    ['deep XML', () => workbook({ rows: '<a>'.repeat(1000) }), /over 100 levels deep/],
    ['a missing shared text', () => workbook({ rows: sharedText }), /not an .xlsx workbook \(a cell refers/],
    ['broken XML', () => workbook({ rows: '<row>' }), /not an .xlsx workbook/],
    ['a missing end', () => workbook({}).subarray(0, -30), /cut short/],
  ])('with %s is refused', async (_, make, cause) => {
    await expect(listOfBytes(make())).rejects.toThrow(cause);
  });
});

describe('a text', () => {
  test.each([
    ['separators', `cane,dog\n${','.repeat(9_000_000)}x`, /Line 2: it is over 100000 bytes/],
    ['semicolons', `a,b${';a'.repeat(1_000_000)}`, /Line 1: it is over 100000 bytes/],
    ['line breaks', `a${'\n'.repeat(9_000_000)}b`, /over 200000 lines/],
    ['cells', `${'a,b'.padEnd(50_000, ',')}c\n`.repeat(21), /over 1000000 cells/],
  ])('of too many %s is refused', async (_, text, cause) => {
    await expect(listOfBytes(Buffer.from(text))).rejects.toThrow(cause);
  });

  test('may end each row with many empty cells', async () => {
    const text = `cane,dog${','.repeat(50_000)}\n`.repeat(21);
    expect((await listOfBytes(Buffer.from(text))).entries).toEqual(DOG);
  });
});
