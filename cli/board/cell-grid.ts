import { eastAsianWidth } from 'get-east-asian-width';
import { printable } from '../../src/base/text.js';
import type { Ink, Paper } from '../../src/games/terminal.js';
import { styled } from '../style.js';

/** A wide character leaves an empty `text` in the cells after its own. */
type Cell = { text: string; style: string };

/** Every terminal gives each of these one column: Latin letters, and what boards are drawn with. */
const NARROW = /^[ -~¡-¬®-ɏ•…›─-▟▲►▼◄○●♥✓✗]*$/;
const BLANK: Cell = { text: ' ', style: '' };
const segmenter = new Intl.Segmenter();

function columnsOf(character: string): number {
  if (/\p{Emoji_Presentation}|\uFE0F/u.test(character)) return 2;
  const spacing = character.match(/[^\p{Mn}\p{Me}\p{Cf}\u1160-\u11FF]/gu) ?? [];
  return spacing.reduce((sum, each) => sum + eastAsianWidth(each.codePointAt(0) as number), 0);
}

function charactersOf(text: string): { text: string; width: number }[] {
  if (NARROW.test(text)) return Array.from(text, (each) => ({ text: each, width: 1 }));
  return Array.from(segmenter.segment(printable(text)), ({ segment }) => ({
    text: segment,
    width: columnsOf(segment),
  })).filter(({ width }) => width > 0);
}

/** A screenful of character cells. */
export class CellGrid implements Paper {
  readonly #cells: Cell[][];

  constructor(
    readonly columns: number,
    readonly rows: number,
  ) {
    this.#cells = Array.from({ length: rows }, () => Array<Cell>(columns).fill(BLANK));
  }

  write(column: number, row: number, text: string, ink: Ink = []): number {
    const cells = this.#cells[row] ?? [];
    const style = ink.join();
    let at = column;
    for (const { text: character, width } of charactersOf(text)) {
      if (at >= 0 && at + width <= cells.length) {
        // Half of a wide character cannot stay.
        for (let left = at; cells[left]?.text === ''; left--) cells.fill(BLANK, left - 1, left);
        for (let right = at + width; cells[right]?.text === ''; right++) cells[right] = BLANK;
        cells.fill({ text: '', style }, at, at + width)[at] = { text: character, style };
      }
      at += width;
    }
    return at;
  }

  widthOf(text: string): number {
    return charactersOf(text).reduce((sum, { width }) => sum + width, 0);
  }

  shortened(text: string, width: number): string {
    if (this.widthOf(text) <= width) return text;
    let left = width - 1;
    const kept = charactersOf(text).filter((each) => {
      left -= each.width;
      return left >= 0;
    });
    return `${kept.map((each) => each.text).join('')}…`;
  }

  /** The same grid, with its top row further down. */
  below(top: number): Paper {
    return {
      write: (column, row, text, ink) => this.write(column, top + row, text, ink),
      widthOf: (text) => this.widthOf(text),
      shortened: (text, width) => this.shortened(text, width),
    };
  }

  /** The grid as text that scrolls. */
  toText(): string {
    return this.#cells
      .map((cells) => styledRow(cells).trimEnd())
      .join('\n')
      .trimEnd();
  }

  /** The rows of a full screen. Terminals differ on the width of all but `NARROW` characters, so the cursor is set after each. */
  toRows(): string[] {
    return this.#cells.map((cells) =>
      styledRow(
        cells.map((cell, column) => {
          if (NARROW.test(cell.text)) return cell;
          const width = columnsOf(cell.text);
          return { ...cell, text: `\u001b[${width}X${cell.text}\u001b[${column + width + 1}G` };
        }),
      ),
    );
  }
}

function styledRow(cells: Cell[]): string {
  const runs: Cell[] = [];
  for (const cell of cells) {
    const last = runs.at(-1);
    if (last?.style === cell.style) last.text += cell.text;
    else runs.push({ ...cell });
  }
  return runs
    .map(({ text, style }) => (style ? styled(style.split(',') as Ink[number][])(text) : text))
    .join('');
}
