import type { Direction, Grid } from './grid.js';
import type { PlayerView } from './player-view.js';

// What a mode needs to draw itself in a terminal.

type Hue = 'red' | 'green' | 'yellow' | 'blue' | 'magenta' | 'cyan';
/** Colour may be off, so ink alone must never tell two things apart. */
export type Ink = readonly (Hue | `${Hue}Bright` | 'bold' | 'dim' | 'inverse')[];
export type Mark = { text: string; ink: Ink };

/** A sheet of characters that is safe for any user's text: what is unprintable is replaced, and what sticks out is cut. */
export interface Paper {
  /** Returns the column after the text. */
  write(column: number, row: number, text: string, ink?: Ink): number;
  widthOf(text: string): number;
  /** Ends with an ellipsis if it is wider. */
  shortened(text: string, width: number): string;
}

export interface TerminalView<Board> {
  /** At most 66 by 20, which leaves room for the caption in a window of 80 by 24. */
  size: { columns: number; rows: number };
  /** `picked` is the move that the player is about to make, in a game of turns. */
  draw(paper: Paper, view: PlayerView<Board>, picked?: string): void;
  /** The symbol that stands for a seat, shown beside its player's name. */
  markOf(seat: number, view: PlayerView<Board>): Mark;
}

const HUES: Hue[] = ['green', 'magenta', 'cyan', 'yellow', 'blue', 'red'];
const SEAT_COLOURS = [...HUES.map((hue) => `${hue}Bright` as const), ...HUES];
const ARROWS = { up: '▲', down: '▼', left: '◄', right: '►' };

export function colourOf(seat: number): Ink {
  return [SEAT_COLOURS[seat % SEAT_COLOURS.length] as Hue];
}

/** `@` is you, and the others have letters. */
export function letterOf(seat: number, viewer: { seat?: number }): Mark {
  const text = seat === viewer.seat ? '@' : ((seat + 10) % 36).toString(36).toUpperCase();
  return { text, ink: [...colourOf(seat), 'inverse', 'bold'] };
}

/** A grid in a frame. A cell is two columns wide, which makes it square. */
export class Arena {
  static sizeOf({ width, height }: Grid): TerminalView<unknown>['size'] {
    return { columns: 2 * width + 2, rows: height + 2 };
  }

  readonly #paper: Paper;
  readonly #grid: Grid;
  /** By row: the columns, from and up to, that a label must keep clear of. */
  readonly #taken: { row: number; from: number; to: number }[] = [];

  constructor(paper: Paper, grid: Grid, frame: Ink) {
    this.#paper = paper;
    this.#grid = grid;
    const inside = 2 * grid.width;
    paper.write(0, 0, `╭${'─'.repeat(inside)}╮`, frame);
    for (let row = 1; row <= grid.height; row++) {
      paper.write(0, row, '│', frame);
      if (row % 2 === 1) paper.write(1, row, '·   '.repeat(grid.width / 2), ['dim']);
      paper.write(inside + 1, row, '│', frame);
    }
    paper.write(0, grid.height + 1, `╰${'─'.repeat(inside)}╯`, frame);
  }

  put(cell: number, text: string, ink: Ink): void {
    const { column, row } = this.#placeOf(cell);
    this.#paper.write(column, row, text, ink);
  }

  /** A player's piece, pointing the way that it faces. */
  putPiece(cell: number, heading: Direction, { text, ink }: Mark): void {
    this.put(cell, heading === 'left' ? ARROWS.left + text : text + ARROWS[heading], ink);
  }

  /** No label will cover this cell, if it can go elsewhere. */
  reserve(cell: number): void {
    const { column, row } = this.#placeOf(cell);
    this.#taken.push({ row, from: column, to: column + 2 });
  }

  /** Beside a cell if there is room, and else above or below it. */
  label(cell: number, text: string, ink: Ink): void {
    const { width, height } = this.#grid;
    const shown = this.#paper.shortened(text, width - 2);
    const length = this.#paper.widthOf(shown);
    const { column, row } = this.#placeOf(cell);
    const centred = Math.max(1, Math.min(column + 1 - Math.ceil(length / 2), 2 * width + 1 - length));
    const places = [
      { row, from: column + 2 },
      { row, from: column - 1 - length },
      { row: row - 1, from: centred },
      { row: row + 1, from: centred },
    ]
      .map((place) => ({ ...place, to: place.from + length }))
      .filter(
        (place) => place.row >= 1 && place.row <= height && place.from >= 1 && place.to <= 2 * width + 1,
      );
    const isClear = (place: (typeof places)[number]) =>
      this.#taken.every(
        (other) =>
          other.row !== place.row ||
          (other.row === row && other.from === column) ||
          other.from > place.to ||
          other.to < place.from,
      );
    const place = places.find(isClear) ?? places[0];
    if (!place) return;
    this.#taken.push(place);
    this.#paper.write(place.from, place.row, shown, ink);
  }

  #placeOf(cell: number): { column: number; row: number } {
    return { column: 1 + 2 * this.#grid.column(cell), row: 1 + this.#grid.row(cell) };
  }
}
