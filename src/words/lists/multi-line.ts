import { fold } from '../../base/text.js';
import { plainText } from './cells.js';
import { likelyLanguage } from './guess-language.js';
import { isFilled, isWide, type Row, type Table } from './table.js';

const MAX_LABELS = 8;
const LABEL = /^\p{L}.{0,30}$/u;
const LEAST_PAIRS = 3;
/** The rest may be titles, or cards that lack a line. */
const USUAL_SHARE = 0.8;

type Joined = Pick<Table, 'rows' | 'header'>;

/**
 * Makes a row of each card in a list whose cards take several lines, or returns nothing for any other list. `lines` are
 * the rows as they were read, and `cut` the same after they were split at typed separators.
 */
export function joinedLines(lines: Row[], cut: Row[]): Joined | undefined {
  if (cut.filter(isWide).length > (1 - USUAL_SHARE) * cut.length) return labelledCards(cut);
  if (lines.some(isWide)) return undefined;
  const paragraphs = paragraphsOf(lines);
  const groups = pairsInParagraphs(paragraphs) ?? pairsByLanguage(paragraphs);
  return groups && { rows: groups.flatMap((group) => (group.length === 2 ? rowOf(group) : group)) };
}

/** "Q: chat", then "A: cat". The labels become the header, and the first of them starts a card. */
function labelledCards(cut: Row[]): Joined | undefined {
  const labels: string[] = [];
  const rows: Row[] = [];
  let open: { cells: string[]; column: number; line: number } | undefined;
  for (const row of cut) {
    const { line, cells } = row;
    if (isWide(row)) {
      const label = plainText(cells[0] ?? '').trim();
      let column = labels.findIndex((each) => fold(each) === fold(label));
      if (column < 0) column = labels.push(label) - 1;
      if (column >= MAX_LABELS || !LABEL.test(label) || cells.slice(2).some(isFilled)) return undefined;
      if (column === 0 || !open) rows.push({ line, cells: Array<string>(MAX_LABELS).fill('') });
      open = { cells: (rows.at(-1) as Row).cells, column, line };
    } else if (open?.line === line - 1) open.line = line;
    else open = undefined;
    if (open) open.cells[open.column] += `\n${cells.findLast(isFilled)}`;
    else rows.push(row);
  }
  const whole = rows.filter(({ cells }) => isFilled(cells[0]) && isFilled(cells[1])).length;
  // In a list of one card, no label repeats.
  const least = labels.join() === 'Q,A' ? 1 : 2;
  if (whole < Math.max(least, USUAL_SHARE * rows.filter(isWide).length)) return undefined;
  return {
    rows: rows.map(({ line, cells }) => ({
      line,
      cells: cells.slice(0, labels.length).map((cell) => cell.trim()),
    })),
    header: { line: 0, cells: labels },
  };
}

function paragraphsOf(lines: Row[]): Row[][] {
  const paragraphs: Row[][] = [];
  for (const [at, row] of lines.entries())
    if (lines[at - 1]?.line === row.line - 1) paragraphs.at(-1)?.push(row);
    else paragraphs.push([row]);
  return paragraphs;
}

/** A word, its meaning on the next line, and then a blank line. */
function pairsInParagraphs(paragraphs: Row[][]): Row[][] | undefined {
  const pairs = paragraphs.filter(({ length }) => length === 2);
  if (pairs.length < Math.max(LEAST_PAIRS, USUAL_SHARE * (paragraphs.length - 1))) return undefined;
  // Bare words may be grouped in twos, such as opposites.
  const [from, to] = languagesOf(pairs);
  return from && from === to ? undefined : paragraphs;
}

/** With no blank line after each pair, only their languages tell words and meanings from bare words. */
function pairsByLanguage(paragraphs: Row[][]): Row[][] | undefined {
  // A missing line would turn all the pairs after it round. A line that stands alone is a title.
  if (paragraphs.some(({ length }) => length > 1 && length % 2 === 1)) return undefined;
  const groups = paragraphs.flatMap((rows) =>
    Array.from({ length: Math.ceil(rows.length / 2) }, (_, at) => rows.slice(2 * at, 2 * at + 2)),
  );
  const pairs = groups.filter(({ length }) => length === 2);
  const [from, to] = languagesOf(pairs);
  return pairs.length >= LEAST_PAIRS && from && to && from !== to ? groups : undefined;
}

function languagesOf(pairs: Row[][]): (string | undefined)[] {
  return [0, 1].map((side) => likelyLanguage(pairs.map((pair) => textOf(pair[side] as Row))));
}

function rowOf(pair: Row[]): Row {
  return { line: (pair[0] as Row).line, cells: pair.map(textOf) };
}

function textOf({ cells }: Row): string {
  return cells.find(isFilled)?.trim() ?? '';
}
