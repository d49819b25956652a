import { printable } from '../../base/text.js';
import type { RoomSummary } from '../../protocol/rooms.js';
import { withoutFormula } from './formula.js';

const MARKS: Record<string, string> = { r: '1', w: '0', '-': '' };

interface ResultsOptions {
  /** Whether a word's cell holds what was typed, rather than 1 or 0. */
  typed?: boolean;
  headings?: [place: string, name: string, points: string, right: string];
  locale?: string;
}

/** A row for each player and a column for each word. Where numbers have a decimal comma, Excel expects semicolons. */
export function formatResults({ words, players }: RoomSummary, options: ResultsOptions = {}): string {
  const { headings = ['Place', 'Name', 'Points', 'Right'], locale } = options;
  const delimiter = new Intl.NumberFormat(locale).format(0.5).includes(',') ? ';' : ',';
  const text = (cell: string) => `"${withoutFormula(printable(cell)).replaceAll('"', '""')}"`;
  const rows = [
    [...headings, ...words.map(({ word }) => word)].map(text),
    ...players.map(({ place, name, points, right, marks, typed }) => [
      place,
      text(name),
      points,
      right,
      ...(options.typed ? typed.map(text) : Array.from(marks, (mark) => MARKS[mark])),
    ]),
  ];
  return `\uFEFF${rows.map((row) => `${row.join(delimiter)}\r\n`).join('')}`;
}

/** The words that someone missed, the most missed first. */
export function missedWords({ words }: RoomSummary): RoomSummary['words'] {
  return words
    .filter(({ right, asked }) => right < asked)
    .sort((a, b) => a.right / a.asked - b.right / b.asked);
}
