import { parse } from 'csv-parse/sync';
import { codeOf } from '../../base/failure.js';
import { type Delimiter, findDelimiter } from './delimiter.js';
import { isFilled, MAX_ROWS, type Row, type Table, tooManyRows, unreadable } from './table.js';

const MAX_LINE_BYTES = 100_000;
/** Excel's `sep=;`, and the header lines of an Anki export. */
const DIRECTIVE =
  /^"?(?:#(separator|html|tags|columns|notetype|deck|if matches|(?:guid|notetype|deck|tags) column):|(sep)=)(.*)/i;
const ANKI_SEPARATORS: Record<string, string> = {
  comma: ',',
  semicolon: ';',
  tab: '\t',
  space: ' ',
  pipe: '|',
  colon: ':',
};
/** Keeps a line in one cell. */
const NO_DELIMITER: Delimiter = { character: '\0', isSpaced: false };

export function tableOfText(text: string): Table {
  const lines = text.split(/\r\n|\r|\n/);
  // A spreadsheet may append a million empty rows.
  while (lines.length > 0 && /^[\s,;"]*$/.test(lines.at(-1) as string)) {
    if (lines.at(-1)?.includes('"')) break;
    lines.pop();
  }
  if (lines.length > MAX_ROWS) throw tooManyRows();
  const { declared, ...layout } = takeDirectives(lines);
  const body = lines.join('\n');
  const cards = quizletCards(body);
  if (cards) return { ...layout, rows: cards, notes: [] };
  // Saving through a spreadsheet changes the delimiter, but not the line that names it.
  const delimiter =
    declared && body.includes(declared) ? { character: declared, isSpaced: false } : findDelimiter(body);
  return { ...layout, rows: rowsOf(body, delimiter ?? NO_DELIMITER), notes: [] };
}

/** Reads the directives and blanks their lines, so that the other lines keep their numbers. */
function takeDirectives(lines: string[]): Omit<Table, 'rows' | 'notes'> & { declared?: string } {
  const metaColumns: number[] = [];
  let declared: string | undefined;
  let hasNoHtml = false;
  let header: Row | undefined;
  for (const [at, line] of lines.slice(0, 20).entries()) {
    const [, anki, excel, value = ''] = DIRECTIVE.exec(line) ?? [];
    const name = (anki ?? excel)?.toLowerCase();
    if (!name) continue;
    lines[at] = '';
    const [word = ''] = /\w+/.exec(value.toLowerCase()) ?? [];
    if (name === 'separator' || name === 'sep')
      declared = ANKI_SEPARATORS[word] ?? /[\t,;|:]/.exec(value)?.[0];
    else if (name === 'columns') header = { line: at + 1, cells: value.split(/[\t,;|]/) };
    else if (name === 'html') hasNoHtml = word === 'false';
    else if (name.endsWith(' column')) metaColumns.push(Number(word) - 1);
  }
  return { declared, metaColumns, hasNoHtml, header };
}

/** Quizlet can put semicolons between its cards: `cane,dog;gatto,cat`. */
function quizletCards(body: string): Row[] | undefined {
  const inside = body.includes('\t') ? '\t' : ',';
  if (!body.includes(';') || body.includes(`${inside}"`) || body.trimStart().startsWith('"'))
    return undefined;
  const rows: Row[] = [];
  let nextLine = 1;
  for (const piece of body.split(';')) {
    const card = piece.trimStart();
    const line = nextLine + piece.slice(0, piece.length - card.length).split('\n').length - 1;
    nextLine += piece.split('\n').length - 1;
    if (card === '') continue;
    // A second pair after a line break means that the lines are the cards.
    if (card.includes('\n') && card.includes(inside, card.indexOf('\n'))) return undefined;
    const at = card.indexOf(inside);
    const previous = rows.at(-1)?.cells;
    // A semicolon followed by a space, or by no pair, is part of the definition.
    if (previous && (at < 0 || piece.startsWith(' '))) previous[1] += `;${piece}`;
    else if (at < 0) return undefined;
    else if (rows.push({ line, cells: [card.slice(0, at), card.slice(at + 1)] }) > MAX_ROWS)
      throw tooManyRows();
  }
  return rows.length > 1 ? rows : undefined;
}

function rowsOf(body: string, { character, isSpaced }: Delimiter): Row[] {
  const rows: Row[] = [];
  let nextLine = 1;
  for (const cells of records(body, character, isSpaced)) {
    const line = nextLine++;
    for (const cell of cells) {
      if (!cell.includes('\n')) continue;
      nextLine += cell.split('\n').length - 1;
      // A stray quote that a later one closes would swallow the rows between them.
      if (cell.includes(character, cell.indexOf('\n')) && (character === '\t' || cell.startsWith('"')))
        throw unreadable('list-open-quote', { line });
    }
    if (cells.some(isFilled)) rows.push({ line, cells: rejoined(cells, character) });
  }
  // Typed by hand, "casa, house, home" has two translations, not three columns.
  if (isSpaced && rows.some(({ cells }) => cells.length === 2)) {
    for (const { cells } of rows) cells.push(cells.splice(1).join(`${character} `));
  }
  return rows;
}

function records(body: string, delimiter: string, isSpaced: boolean): string[][] {
  const options = {
    delimiter,
    record_delimiter: '\n',
    relax_column_count: true,
    relax_quotes: true,
    ltrim: isSpaced,
    max_record_size: MAX_LINE_BYTES,
  };
  try {
    return parse(body, options);
  } catch (error) {
    // The parser counts to where it gave up, which may be far below the row at fault.
    const { records: good = 0 } = error as { records?: number };
    const before: string[][] = good > 0 ? parse(body, { ...options, to: good }) : [];
    const line = good + before.flat().join('').split('\n').length;
    const isLong = codeOf(error) === 'CSV_MAX_RECORD_SIZE' && !body.split('\n')[line - 1]?.includes('"');
    throw unreadable(isLong ? 'list-long-line' : 'list-open-quote', { line, most: MAX_LINE_BYTES });
  }
}

/** Without quotes, a comma in brackets or before a space was typed, and is no edge of a cell. */
function rejoined(cells: string[], delimiter: string): string[] {
  if (cells.length < 3 || (delimiter !== ',' && delimiter !== ';')) return cells;
  const joined: string[] = [];
  for (const cell of cells) {
    const last = joined.at(-1);
    const closesBracket =
      last !== undefined && /\([^()]{0,150}$/.test(last.slice(-151)) && /^[^(]*(?:\)|$)/.test(cell);
    if (last !== undefined && (closesBracket || /^ \S/.test(cell)))
      joined.push(`${joined.pop()}${delimiter}${cell}`);
    else joined.push(cell);
  }
  return joined.length > 1 ? joined : cells;
}
