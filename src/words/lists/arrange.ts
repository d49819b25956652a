import { type Message, message } from '../../i18n/messages.js';
import { blocksUnderHeader, blocksWithoutHeader } from './blocks.js';
import type { ColumnOptions } from './columns.js';
import { withExampleLines } from './example-lines.js';
import { joinedLines, mixesLanguages } from './multi-line.js';
import { isWide, type Row } from './table.js';
import { onePairPerRow, splitTyped } from './typed.js';

export interface Arranged {
  rows: Row[];
  /** The labels of cards on several lines. */
  header?: Row;
  /** Whether the rows are known to start with a header. */
  hasHeader?: true;
  /** How many lines made a card, if the list's lines could be grouped otherwise. */
  linesPerCard?: number;
  note?: Message;
}

const option = '--lines-per-card';

/** Gives each card a row, and each of its parts a cell, however the list was typed or laid out. */
export function arranged(read: Row[], options: ColumnOptions): Arranged {
  const lines = onePairPerRow(read);
  const cut = splitTyped(lines);
  const joined = joinedLines(lines, cut, options.linesPerCard);
  if (joined) return { ...joined, note: message('note.joined-lines', { option }) };

  const rows = withExampleLines(lines, cut);
  const headed = options.columns || options.header === false ? undefined : blocksUnderHeader(rows);
  if (headed) return { rows: headed, hasHeader: true, note: message('note.blocks') };
  const stacked = options.columns || options.header ? undefined : blocksWithoutHeader(rows);
  // A role for a column of the second block says that it is none.
  const isInFirstBlock = (column: string) => stacked?.some(({ cells }) => Number(column) <= cells.length);
  if (stacked && Object.keys(options.roles ?? {}).every(isInFirstBlock))
    return { rows: stacked, note: message('note.blocks') };

  if (options.linesPerCard) return { rows, linesPerCard: 1 };
  if (rows.filter(isWide).length >= rows.length / 2) return { rows };
  const note = mixesLanguages(lines) ? message('note.mixed-languages', { option }) : undefined;
  return { rows, linesPerCard: 1, note };
}
