import type { Params } from '../../i18n/format.js';
import type { Message } from '../../i18n/messages.js';
import { QuizzleError, type Reason } from '../../protocol/errors.js';
import { MAX_DECK_BYTES } from '../../protocol/messages.js';
import type { Role } from './roles.js';

export interface Row {
  /** Counted from 1: a line of a text, or a row of a sheet. */
  line: number;
  cells: string[];
}

/** What any kind of file becomes first. It has no empty rows. */
export interface Table {
  rows: Row[];
  /** How many columns there are, where rows have lost the empty cells at their end. */
  width?: number;
  /** The roles that the file itself gives its columns. Such a `tags` column has spaces between its tags. */
  roles?: (Role | undefined)[];
  /** A header that stands outside the rows, on a line before theirs. */
  header?: Row;
  /** Whether the cells are HTML, if the file says. */
  html?: boolean;
  /** What the file holds besides its rows. */
  skipped?: Skipped<Message>[];
  /** A workbook's sheets that have something in them, if it has several. The first is the one that was read. */
  sheets?: string[];
  /** The encoding, if it was guessed or given. */
  encoding?: string;
  notes: Message[];
}

export interface Skipped<Wording = string> {
  line: number;
  reason: Wording;
}

/** Room for a blank line, or three, after every entry of the largest deck. */
export const MAX_ROWS = 200_000;
/** Further columns are not read. */
export const MAX_COLUMNS = 100;
/** For a user who says how many lines make a card. */
export const MAX_LINES_PER_CARD = 6;
const MAX_CELLS = 1_000_000;

/** Refuses a table that would fill the memory, before it has. */
export class CellCount {
  #cells = 0;
  #characters = 0;

  add(cells: number, characters: number): void {
    this.#cells += cells;
    this.#characters += characters;
    if (this.#cells > MAX_CELLS) throw tooLarge('list-too-many-cells', MAX_CELLS);
    if (this.#characters > MAX_DECK_BYTES) throw tooLarge('list-too-much-text', MAX_DECK_BYTES);
  }
}

export function isFilled(cell: string | undefined): cell is string {
  return cell !== undefined && cell.trim() !== '';
}

export function isWide({ cells }: Row): boolean {
  return cells.findIndex(isFilled) !== cells.findLastIndex(isFilled);
}

/** The line under a Markdown table's header, or one between two parts of a list. */
export function isRule({ cells }: Row): boolean {
  return cells.every((cell) => /^[\s:=_+|-]*$/.test(cell));
}

export function unreadable(reason: Reason, params?: Params): QuizzleError {
  return new QuizzleError('invalid-request', reason, params);
}

export function tooLarge(reason: Reason, most: number): QuizzleError {
  return new QuizzleError('too-large', reason, { most });
}

export function tooManyRows(): QuizzleError {
  return tooLarge('list-too-many-lines', MAX_ROWS);
}
