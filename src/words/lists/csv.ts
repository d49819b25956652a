import { withoutFormula } from './formula.js';

export type Cell = string | number | undefined;

export function quotedCell(text: string): string {
  return `"${text.includes('"') ? text.replaceAll('"', '""') : text}"`;
}

/** One line of CSV, in which no text runs as a formula. */
export function csvLine(cells: readonly Cell[], delimiter = ','): string {
  return cells
    .map((cell) => (typeof cell === 'string' ? quotedCell(withoutFormula(cell)) : cell))
    .join(delimiter);
}

/** Excel reads a file as UTF-8 only if it starts with a byte order mark. */
export function csvFile(lines: readonly string[]): string {
  return `\uFEFF${lines.join('\r\n')}\r\n`;
}
