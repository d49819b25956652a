import type { Message } from '../i18n/messages.js';
import type { PlayerView } from './player-view.js';

// How a mode draws itself on the page. It needs no DOM: the page hands it a brush. Lengths are in cells.

export type Point = readonly [x: number, y: number];
export type Area = { centre: Point; width: number; height: number };

export interface Look {
  fill?: string;
  edge?: string;
  edgeWidth?: number;
  opacity?: number;
}

/** The colours that differ between light and dark. */
export type Theme = Record<'floor' | 'tile' | 'wall' | 'card' | 'ink', string>;

export interface Brush {
  readonly theme: Theme;
  /** The size of one CSS pixel, for what must stay legible on a phone. */
  readonly pixel: number;
  disc(centre: Point, radius: number, look: Look): void;
  box(area: Area, look: Look & { corner?: number; holes?: { centre: Point; radius: number }[] }): void;
  line(points: readonly Point[], look: Look): void;
  /** Words a message in the viewer's language. */
  format(message: Message): string;
  /** Text that is wider than `widest` is squeezed to fit. */
  text(text: string, centre: Point, size: number, look: Look & { widest?: number }): void;
  widthOf(text: string, size: number): number;
  /** Draws with the origin at `centre`, and the x axis turned clockwise by `angle`. */
  turned(centre: Point, angle: number, draw: () => void): void;
}

export interface DrawState<Board> extends PlayerView<Board> {
  /** The board one step earlier, and how long ago that step was taken. */
  before: Board;
  sinceMs: number;
  reducedMotion: boolean;
  /** The move of a turn that the player is about to make. */
  picked?: string;
}

export interface CanvasView<Board> {
  size(board: Board): { width: number; height: number };
  /** Goes up with each tick or turn. */
  step(board: Board): number;
  draw(brush: Brush, state: DrawState<Board>): void;
  /** The picture in words, for a screen reader. */
  describe(view: PlayerView<Board>): Message[];
  /** For a game of turns: where a move is picked, and what that place is called. */
  moveArea?(move: string, board: Board): Area & { name: Message };
}

/** Nothing in a picture moves for longer than this after a step. */
export const SETTLED_MS = 2000;

/** Reads well on every seat's colour. */
export const OUTLINE = '#211b33';

const SEAT_COLOURS = [
  ...['#ff7a59', '#4fd6be', '#ffc93c', '#c3aeff', '#3d9bff', '#ff9ed6'],
  ...['#b5e835', '#f6f2ea', '#c08a52', '#27ae4f', '#dc5cf5', '#8f9bad'],
];

export function colourOf(seat: number): string {
  return SEAT_COLOURS[seat % SEAT_COLOURS.length] as string;
}
