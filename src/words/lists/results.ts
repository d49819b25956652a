import { printable } from '../../base/text.js';
import type { RoomSummary } from '../../protocol/rooms.js';
import { type Cell, csvFile, csvLine } from './csv.js';

const POINTS_OF_MARK: Record<string, number | undefined> = { r: 1, w: 0, s: 0 };

interface ResultsOptions {
  /** Whether a word's cell holds what was typed, rather than 1 or 0. */
  typed?: boolean;
  headings?: [place: string, name: string, points: string, right: string];
  locale?: string;
}

/** CSV that Excel opens: where numbers have a decimal comma, it expects semicolons. No text runs as a formula. */
export function formatTable(rows: Cell[][], locale?: string): string {
  const delimiter = new Intl.NumberFormat(locale).format(0.5).includes(',') ? ';' : ',';
  const shown = (cell: Cell) => (typeof cell === 'string' ? printable(cell) : cell);
  return csvFile(rows.map((row) => csvLine(row.map(shown), delimiter)));
}

/** A player's cell for each word. */
export function wordCells({ marks, typed }: { marks: string; typed: string[] }, showsTyped = false) {
  return showsTyped ? typed : Array.from(marks, (mark) => POINTS_OF_MARK[mark]);
}

/** A row for each player and a column for each word. */
export function formatResults({ words, players }: RoomSummary, options: ResultsOptions = {}): string {
  const { headings = ['Place', 'Name', 'Points', 'Right'], typed, locale } = options;
  const rows = players.map((each) => [
    each.place,
    each.name,
    each.points,
    each.right,
    ...wordCells(each, typed),
  ]);
  return formatTable([[...headings, ...words.map(({ word }) => word)], ...rows], locale);
}

/** The words that someone missed, the most missed first. */
export function missedWords({ words }: RoomSummary): RoomSummary['words'] {
  return words
    .filter(({ right, asked }) => right < asked)
    .sort((a, b) => a.right / a.asked - b.right / b.asked);
}
