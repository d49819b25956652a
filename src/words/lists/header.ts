import { fold } from '../../base/text.js';
import { isNumberOrDate } from './content.js';
import { type Heading, type HeadingOf, isMain } from './headings.js';
import { isFilled, isRule, isWide, MAX_COLUMNS, type Row } from './table.js';
import { namesSection } from './titles.js';

/** So many rows may stand above a header. */
export const TITLE_ROWS = 10;
const MAX_NAME_LENGTH = 300;
const NUMBERED_ROWS = 3;
/** Unlike "back" or "answer", these are hardly ever a word to learn. */
const SURE_HEADING =
  /^\s*(?:translation|meaning|definition|tradu[czç]|übersetzung|bedeutung|significa|vertaling|betekenis|перевод|tłumacz)/i;

/** The row that names the columns, if one near the top does. `wantedNames` are names that the user says it has. */
export function findHeader(rows: Row[], wantedNames: string[], headingOf: HeadingOf): Row | undefined {
  const top = topOf(rows);
  if (wantedNames.length > 0)
    return top.find((row) => wantedNames.some((name) => indexOfName(row, name) >= 0));
  const firstWide = top.find(isWide);
  return top.find((row, at) => {
    const cells = row.cells.slice(0, MAX_COLUMNS).filter(isFilled);
    const headings = cells.map(headingOf).filter(isWhole);
    const isCapitalised = cells.every((cell) => !/^\s*\p{Ll}/u.test(cell));
    if (cells.length === 1) {
      const isName = isCapitalised || /^(?:word|term)s?$/.test(cells[0] as string);
      return at === 0 && !firstWide && headings.length === 1 && isName;
    }
    // "Unit 3 - Vocabulary" is a title, though a column may be called "Unit".
    const namesLanguage = headings.some(({ language }) => language);
    if (cells.length === 2 && cells.some(namesSection) && !namesLanguage) return false;
    const next = rows[at + 1];
    // Google Translate starts every row with the names of the two languages.
    if (row.cells[0] === next?.cells[0] && row.cells[1] === next?.cells[1]) return false;
    // "parola,word" and "italiano,Italian" name one thing twice, so they are entries.
    const kinds = new Set(
      headings.filter(isMain).map((heading) => heading.language ?? heading.role ?? heading),
    );
    if (kinds.size >= 2) return row === firstWide || isCapitalised || headings.length === cells.length;
    if (row !== firstWide) return false;
    if (next && isRule(next) && (isCapitalised || headings.length > 0)) return true;
    if (headings.length > 0 && cells.some((cell) => /^[a-z]+(?:_[a-z]+)+$/i.test(cell))) return true;
    const hasDetails = !headings.every(isMain);
    if (cells.length > 2 && hasDetails && (kinds.size > 0 || headings.length === cells.length)) return true;
    if (cells.length > 2 && standsAboveNumbers(row, rows.slice(at + 1, at + 1 + TITLE_ROWS))) return true;
    // "Lemmi,Meaning", "Word,Notes"
    const isSure = cells.some((cell) => SURE_HEADING.test(cell) && isWhole(headingOf(cell)));
    if (!isCapitalised) return isSure && cells.length > 2 && headings.length === 1;
    if (headings.length === 2) return kinds.size === 1 && hasDetails;
    return headings.length === 1 && Boolean(headings[0]?.language || isSure);
  });
}

/** The first row that could be a header, for a user who says that there is one. */
export function firstRow(rows: Row[]): Row | undefined {
  return topOf(rows).find(isWide) ?? rows[0];
}

/** The rows that could be the header. A Markdown page may have any amount of text above its table. */
function topOf(rows: Row[]): Row[] {
  const underFirst = rows.findIndex(isWide) + 1;
  const isTable = underFirst > 0 && rows[underFirst] && isRule(rows[underFirst]);
  return rows.slice(0, Math.max(TITLE_ROWS, isTable ? underFirst : 0));
}

export function indexOfName({ cells }: Row, name: string): number {
  return cells.findIndex((cell) => fold(cell.trim().slice(0, MAX_NAME_LENGTH)) === fold(name));
}

function isWhole(heading: Heading | undefined): heading is Heading {
  return heading !== undefined && !heading.isPartial;
}

function standsAboveNumbers({ cells }: Row, below: Row[]): boolean {
  if (below.length < NUMBERED_ROWS || cells.some((cell) => /\d/.test(cell))) return false;
  return cells
    .slice(0, MAX_COLUMNS)
    .some((cell, column) => isFilled(cell) && below.every((row) => isNumberOrDate(row.cells[column] ?? '')));
}
