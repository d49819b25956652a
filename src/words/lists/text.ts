import { parse } from 'csv-parse/sync';
import { codeOf } from '../../base/failure.js';
import { type Message, message } from '../../i18n/messages.js';
import { QuizzleError } from '../../protocol/errors.js';
import { type Delimiter, ENTITY, findDelimiter } from './delimiter.js';
import { tableOfHtml } from './html-table.js';
import type { Role } from './roles.js';
import {
  CellCount,
  isFilled,
  isWide,
  MAX_COLUMNS,
  MAX_ROWS,
  type Row,
  type Skipped,
  type Table,
  tooManyRows,
  unreadable,
} from './table.js';

const MAX_LINE_BYTES = 100_000;
const FRONT_MATTER_LINES = 100;
/** Of those at a row's end: enough to tell a row of a wide table from a typed pair. */
const KEPT_EMPTY_CELLS = 2;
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
  const lines = withoutEmptyEnd(text).split(/\r\n|\r|\n/, MAX_ROWS + 1);
  if (lines.length > MAX_ROWS) throw tooManyRows();
  const { declared, ...directives } = takeDirectives(lines);
  const layout = { ...directives, skipped: takeFrontMatter(lines) };
  // The semicolon of this entity would be taken for the edge of a cell.
  const body = lines.join('\n').replaceAll('&nbsp;', '\u00A0');
  const html = declared ? undefined : tableOfHtml(body);
  if (html) return html;
  const cards = declared ? undefined : quizletCards(body);
  if (cards) return { ...layout, rows: cards, notes: [] };
  const long = lines.findIndex(({ length }) => length > MAX_LINE_BYTES);
  if (long >= 0) throw unreadable('list-long-line', { line: long + 1, most: MAX_LINE_BYTES });
  // Saving through a spreadsheet changes the delimiter, but not the line that names it.
  const delimiter =
    declared && body.includes(declared) ? { character: declared, isSpaced: false } : findDelimiter(body);
  const table = { ...layout, ...rowsOf(body, delimiter ?? NO_DELIMITER, declared !== undefined), notes: [] };
  if (declared || delimiter?.character !== '\t' || !isLinedUp(table.rows)) return table;
  const rows = table.rows.map(({ line, cells }) => ({
    line,
    cells: cells.filter(isFilled).map((cell, at) => (at === 1 ? cell.replace(/^[=→–—-] /, '') : cell)),
  }));
  return { ...table, rows, width: 0 };
}

/** Typed by hand, a short word has more tabs after it than a long one. A program gives each row as many. */
function isLinedUp(rows: Row[]): boolean {
  const wide = rows.filter(isWide);
  const widthsByCount = new Map<number, number[]>();
  for (const { cells } of wide) {
    if (!isFilled(cells.at(-1))) continue;
    const count = cells.filter(isFilled).length;
    if (!widthsByCount.get(count)?.push(cells.length)) widthsByCount.set(count, [cells.length]);
  }
  const [widths = []] = [...widthsByCount.values()].sort((a, b) => b.length - a.length);
  const usual = median(widths);
  const isPairs = widths === widthsByCount.get(2);
  const unusual = widths.filter((width) => width !== usual).length;
  const areAllPairs = wide.every(({ cells }) => cells.filter(isFilled).length === 2);
  return (areAllPairs || widths.length >= 0.8 * wide.length) && unusual > (isPairs ? 0 : 0.1 * widths.length);
}

/** A spreadsheet may append a million empty rows. */
function withoutEmptyEnd(text: string): string {
  let end = text.length;
  for (let at = end - 1; at >= 0 && /[\s,;]/.test(text.charAt(at)); at--)
    if (text[at] === '\n' || text[at] === '\r') end = at;
  return text.slice(0, end);
}

/** Reads the directives and blanks their lines, so that the other lines keep their numbers. */
function takeDirectives(lines: string[]): Omit<Table, 'rows' | 'notes'> & { declared?: string } {
  const roles: Role[] = [];
  let declared: string | undefined;
  let html: boolean | undefined;
  let header: Row | undefined;
  for (const [at, line] of lines.slice(0, 20).entries()) {
    const [, anki, excel, value = ''] = DIRECTIVE.exec(line.slice(0, MAX_LINE_BYTES)) ?? [];
    const name = (anki ?? excel)?.toLowerCase();
    if (!name) continue;
    lines[at] = '';
    const [word = ''] = /\w+/.exec(value.toLowerCase()) ?? [];
    if (name === 'separator' || name === 'sep')
      declared = ANKI_SEPARATORS[word] ?? /[\t,;|:]/.exec(value)?.[0];
    else if (name === 'columns') header = { line: at + 1, cells: value.split(/[\t,;|]/) };
    else if (name === 'html') html = word !== 'false';
    else if (name.endsWith(' column') && Number(word) <= MAX_COLUMNS)
      roles[Number(word) - 1] = name === 'tags column' ? 'tags' : 'ignored';
  }
  return { declared, roles, html, header };
}

/** Blanks the settings that stand between two fences at the top of a Markdown page. */
function takeFrontMatter(lines: string[]): Skipped<Message>[] {
  const fence = /^(?:---|\+\+\+)(?=\s*$)/.exec(lines[0] ?? '')?.[0];
  if (!fence || !/^[\w-]+(?::| =)/.test(lines[1] ?? '')) return [];
  const end = lines.slice(0, FRONT_MATTER_LINES).findIndex((line, at) => at > 0 && line.trim() === fence);
  if (end < 0 || end === lines.length - 1) return [];
  const skipped = lines
    .slice(0, end + 1)
    .flatMap((text, at) => (isFilled(text) ? { line: at + 1, reason: message('row-front-matter') } : []));
  lines.fill('', 0, end + 1);
  return skipped;
}

/** Quizlet can put semicolons between its cards: `cane,dog;gatto,cat`. */
function quizletCards(body: string): Row[] | undefined {
  const custom = body.trim().includes('\n') ? [] : [' - ', '=', ':'];
  const inside = ['\t', ',', ...custom].find((separator) => body.includes(separator)) ?? ',';
  if (!body.includes(';') || body.includes(`${inside}"`) || body.trimStart().startsWith('"'))
    return undefined;
  if (ENTITY.test(body)) return undefined;
  const rows: Row[] = [];
  let nextLine = 1;
  for (const [piece] of body.matchAll(/[^;]+/g)) {
    if (piece.length > MAX_LINE_BYTES || (rows.at(-1)?.cells[1]?.length ?? 0) > MAX_LINE_BYTES)
      return undefined;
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
    else if (rows.push({ line, cells: [card.slice(0, at), card.slice(at + inside.length)] }) > MAX_ROWS)
      throw tooManyRows();
  }
  return rows.length > 1 ? rows : undefined;
}

function rowsOf(
  body: string,
  { character, isSpaced }: Delimiter,
  isFromProgram: boolean,
): Pick<Table, 'rows' | 'width'> {
  const rows: Row[] = [];
  const count = new CellCount();
  let nextLine = 1;
  let width = 0;
  const take = (cells: string[]) => {
    const line = nextLine++;
    for (const cell of cells) {
      if (!cell.includes('\n')) continue;
      nextLine += cell.split('\n').length - 1;
      // A stray quote that a later one closes would swallow the rows between them.
      if (
        !isFromProgram &&
        cell.includes(character, cell.indexOf('\n')) &&
        (character === '\t' || cell.startsWith('"'))
      )
        throw unreadable('list-open-quote', { line });
    }
    const filled = cells.findLastIndex(isFilled) + 1;
    if (filled === 0) return;
    // A spreadsheet may append a thousand empty columns too.
    const kept = cells.slice(0, filled + KEPT_EMPTY_CELLS);
    if (kept.length < cells.length) width = Math.max(width, cells.length);
    count.add(kept.length, 0);
    rows.push({ line, cells: kept });
  };
  try {
    parse(body, {
      delimiter: character,
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      ltrim: isSpaced,
      max_record_size: MAX_LINE_BYTES,
      on_record: (cells: string[]) => void take(cells),
    });
  } catch (error) {
    if (error instanceof QuizzleError) throw error;
    const isLong = codeOf(error) === 'CSV_MAX_RECORD_SIZE' && !body.split('\n')[nextLine - 1]?.includes('"');
    throw unreadable(isLong ? 'list-long-line' : 'list-open-quote', { line: nextLine, most: MAX_LINE_BYTES });
  }
  rejoinCells(rows, body, character);
  // Typed by hand, "casa, house, home" has two translations, not three columns.
  if (isSpaced && rows.some(({ cells }) => cells.length === 2)) {
    for (const { cells } of rows) cells.push(cells.splice(1).join(`${character} `));
  }
  return { rows, width };
}

/** Leaves alone a row that has quotes, or as many cells as most rows end up with. */
function rejoinCells(rows: Row[], body: string, delimiter: string): void {
  if ((delimiter !== ',' && delimiter !== ';') || rows.every(({ cells }) => cells.length < 3)) return;
  const lines = body.split('\n');
  const joined = rows.map(({ line, cells }) =>
    `${delimiter}${lines[line - 1]}`.includes(`${delimiter}"`) ? cells : rejoined(cells, delimiter),
  );
  const usualWidth = median(joined.map(({ length }) => length));
  rows.forEach((row, at) => {
    if (row.cells.length !== usualWidth) row.cells = joined[at] as string[];
  });
}

/** The lower one, of an even count. */
function median(numbers: number[]): number | undefined {
  return Uint32Array.from(numbers).sort()[(numbers.length - 1) >> 1];
}

/** Without quotes, a comma in brackets or before a space was typed, and is no edge of a cell. */
function rejoined(cells: string[], delimiter: string): string[] {
  if (cells.length < 3) return cells;
  const joined: string[] = [];
  let tail = '';
  for (const cell of cells) {
    const closesBracket = /\([^()]{0,150}$/.test(tail) && /^[^(]*(?:\)|$)/.test(cell);
    const continues = joined.length > 0 && (closesBracket || /^ \S/.test(cell));
    joined.push(continues ? `${joined.pop()}${delimiter}${cell}` : cell);
    tail = (continues ? `${tail}${delimiter}${cell}` : cell).slice(-151);
  }
  return joined.length > 1 ? joined : cells;
}
