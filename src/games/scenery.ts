import { message } from '../i18n/messages.js';
import { type Area, type Brush, colourOf, type DrawState, type Look, OUTLINE, type Point } from './canvas.js';
import { COUNT_IN_MS, type Grid } from './grid.js';

// What the canvas views have in common.

export const ANGLES = { right: 0, down: Math.PI / 2, left: Math.PI, up: -Math.PI / 2 };
export const FLAME = ['#ff5a36', '#ffc93c', '#fff3c4'] as const;
const BURST_MS = 700;
const SPARKS = 14;
const FEW_PLAYERS = 4;
const SMALLEST_TEXT_PIXELS = 12;
const TIGHTEST_SQUEEZE = 0.7;
/** A label's padding, as a share of its text's size. */
const PADDING = 0.7;

type Ticking = DrawState<{ tick: number; tickMs: number }>;

export function centreOf(grid: Grid, cell: number): Point {
  return [grid.column(cell) + 0.5, grid.row(cell) + 0.5];
}

/** A cell's place for a screen reader, counted from 1. */
export function placeOf(grid: Grid, cell: number): { column: number; row: number } {
  return { column: grid.column(cell) + 1, row: grid.row(cell) + 1 };
}

export function between([fromX, fromY]: Point, [toX, toY]: Point, share: number): Point {
  return [fromX + (toX - fromX) * share, fromY + (toY - fromY) * share];
}

export function towards([x, y]: Point, angle: number, distance: number): Point {
  return [x + Math.cos(angle) * distance, y + Math.sin(angle) * distance];
}

/** How far a moving piece has got between the last tick's cell and this one's, from 0 to 1. */
export function glide({ board, sinceMs, reducedMotion }: Ticking): number {
  return reducedMotion ? 1 : Math.min(1, sinceMs / board.tickMs);
}

export function msSince(tick: number, { board, sinceMs }: Ticking): number {
  return (board.tick - tick) * board.tickMs + sinceMs;
}

export function drawFloor(brush: Brush, grid: Grid): void {
  const { width, height } = grid;
  brush.box({ centre: [width / 2, height / 2], width, height }, { fill: brush.theme.floor });
  for (const cell of grid.cells) {
    if ((grid.column(cell) + grid.row(cell)) % 2 === 0)
      brush.box({ centre: centreOf(grid, cell), width: 1, height: 1 }, { fill: brush.theme.tile });
  }
}

/** Sparks that fly out and fade. With reduced motion they stand still. */
export function drawBurst(
  brush: Brush,
  centre: Point,
  burst: { ageMs: number; reach: number; colours: readonly string[]; reducedMotion: boolean },
): void {
  const { ageMs, reach, colours, reducedMotion } = burst;
  if (ageMs >= BURST_MS) return;
  const age = reducedMotion ? 0.25 : ageMs / BURST_MS;
  const spread = reach * (1 - (1 - age) ** 3);
  brush.disc(centre, spread * 0.8, {
    edge: colours[0],
    edgeWidth: 0.1 * reach * (1 - age),
    opacity: 1 - age,
  });
  for (let spark = 0; spark < SPARKS; spark++) {
    const at = towards(centre, (2 * Math.PI * spark) / SPARKS + centre[0], spread * (1 - (spark % 3) * 0.25));
    brush.disc(at, 0.14 * reach * (1 - age), { fill: colours[spark % colours.length] });
  }
}

export function legible(brush: Brush, size: number): number {
  return Math.max(size, SMALLEST_TEXT_PIXELS * brush.pixel);
}

export interface Label extends Area {
  text: string;
  size: number;
}

/** Text that is too wide gets smaller, then narrower, and then shorter. */
export function labelFor(
  brush: Brush,
  whole: string,
  wantedSize: number,
  widest: number,
): Omit<Label, 'centre'> {
  const widthOf = (text: string, size: number) => brush.widthOf(text, size) + PADDING * size;
  const size = legible(brush, wantedSize * Math.min(1, widest / widthOf(whole, wantedSize)));
  const letters = [...whole];
  let text = whole;
  while (widthOf(text, size) * TIGHTEST_SQUEEZE > widest && letters.pop()) text = `${letters.join('')}…`;
  return { text, size, width: Math.min(widest, widthOf(text, size)), height: 1.4 * size };
}

export function drawLabel(brush: Brush, label: Label, colour?: string): void {
  const { card, wall } = brush.theme;
  const edge = colour ? OUTLINE : wall;
  brush.box(label, { fill: colour ?? card, edge, edgeWidth: 1.5 * brush.pixel, corner: label.size / 2 });
  drawLettering(brush, label, { fill: colour ? OUTLINE : brush.theme.ink });
}

export function drawLettering(brush: Brush, { text, centre, size, width }: Label, look: Look): void {
  brush.text(text, centre, size, { ...look, widest: width - PADDING * size });
}

export function keptWithin<Box extends Area>(bounds: { width: number; height: number }, box: Box): Box {
  const clamped = (at: number, size: number, most: number) =>
    Math.min(Math.max(at, size / 2), most - size / 2);
  const [x, y] = box.centre;
  return { ...box, centre: [clamped(x, box.width, bounds.width), clamped(y, box.height, bounds.height)] };
}

/** A spectator sees every name. A player sees those who are new on the board, and in a crowd only their own. */
export function drawTags(
  brush: Brush,
  grid: Grid,
  viewer: number | undefined,
  players: { seat: number; name: string; centre: Point; isNew: boolean }[],
): void {
  for (const {
    seat,
    name,
    centre: [x, y],
    isNew,
  } of players) {
    if (viewer !== undefined && !(isNew && (seat === viewer || players.length <= FEW_PLAYERS))) continue;
    const label = labelFor(brush, seat === viewer ? brush.format(message('you')) : name, 0.6, grid.width / 4);
    const away = 0.75 + label.height / 2;
    const centre: Point = [x, y < away + label.height / 2 ? y + away : y - away];
    drawLabel(brush, keptWithin(grid, { ...label, centre }), colourOf(seat));
  }
}

/** Marks the viewer's own piece. A new piece also sends out rings, so that it is found at once. */
export function drawHalo(brush: Brush, centre: Point, state: Ticking, isNew: boolean): void {
  const { ink } = brush.theme;
  const colour = colourOf(state.seat ?? 0);
  brush.disc(centre, 1.05, { fill: colour, opacity: 0.3 });
  brush.disc(centre, 1.05, { edge: ink, edgeWidth: 1.5 * brush.pixel, opacity: 0.7 });
  if (!isNew) return;
  const phase = state.reducedMotion ? 0.3 : (msSince(0, state) % 750) / 750;
  brush.disc(centre, 1.05 + 2.5 * phase, { edge: colour, edgeWidth: 0.3, opacity: 1 - phase });
}

/** Colour alone does not tell twelve players apart. */
export function drawNumber(brush: Brush, centre: Point, seat: number, size: number): void {
  brush.text(String(seat + 1), centre, size, { fill: OUTLINE });
}

export function isCountingIn({ board }: Ticking): boolean {
  return board.tick * board.tickMs < COUNT_IN_MS;
}

export function drawCountIn(brush: Brush, { width, height }: Grid, state: Ticking): void {
  if (!isCountingIn(state)) return;
  const leftMs = COUNT_IN_MS - (state.board.tick + Math.min(0.99, glide(state))) * state.board.tickMs;
  const size = state.reducedMotion ? 7 : 6 + 2 * ((leftMs % 1000) / 1000) ** 3;
  brush.text(String(Math.ceil(leftMs / 1000)), [width / 2, height / 2], size, {
    fill: FLAME[1],
    edge: OUTLINE,
    edgeWidth: 0.35,
  });
}
