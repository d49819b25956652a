import type { Params } from '../../i18n/format.js';
import type { Message } from '../../i18n/messages.js';
import { QuizzleError, type Reason } from '../../protocol/errors.js';

export interface Row {
  /** Counted from 1: a line of a text, or a row of a sheet. */
  line: number;
  cells: string[];
}

/** What any kind of file becomes first. It has no empty rows. */
export interface Table {
  rows: Row[];
  /** Columns, from 0, that the file itself says hold no words. */
  metaColumns?: number[];
  /** A header that stands outside the rows. */
  header?: Row;
  /** The file says that `<b>` is text. */
  hasNoHtml?: boolean;
  notes: Message[];
}

export interface Skipped<Wording = string> {
  line: number;
  reason: Wording;
}

/** Room for a blank line, or three, after every entry of the largest deck. */
export const MAX_ROWS = 200_000;

export function isFilled(cell: string | undefined): cell is string {
  return cell !== undefined && cell.trim() !== '';
}

export function isWide({ cells }: Row): boolean {
  return cells.findIndex(isFilled) !== cells.findLastIndex(isFilled);
}

export function unreadable(reason: Reason, params?: Params): QuizzleError {
  return new QuizzleError('invalid-request', reason, params);
}

export function tooManyRows(): QuizzleError {
  return new QuizzleError('too-large', 'list-too-many-lines', { most: MAX_ROWS });
}
