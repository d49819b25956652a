import { message } from '../../i18n/messages.js';
import { type Brush, type CanvasView, colourOf, type DrawState, OUTLINE, type Point } from '../canvas.js';
import { between, drawBurst, drawLabel, FLAME, keptWithin, labelFor } from '../scenery.js';
import { ALL_COLUMNS, type Board, COLUMNS, EMPTY, landing, ROWS } from './board.js';

const RACK = '#5b4bd6';
const RADIUS = 0.39;
const MARGIN = 0.2;
/** The space beside the rack, so that the outer words have room too. */
const WING = 0.45;
const FALL_MS = 380;
const BOUNCE_MS = 170;
const STRIKE_MS = 300;
const MISS_MS = 1200;

const wingOf = ({ words }: Board) => (words ? WING : MARGIN);
const topOf = ({ words }: Board) => (words ? 1.35 : 1.1);

export const canvas: CanvasView<Board> = {
  size: (board) => ({ width: COLUMNS + 2 * wingOf(board), height: topOf(board) + ROWS + MARGIN }),

  step: ({ index }) => index,

  draw(brush, state) {
    const { board, seat = 0, picked } = state;
    const centres = Array.from(board.cells, (_, cell) => centreOf(board, cell));
    const middle: Point = [wingOf(board) + COLUMNS / 2, topOf(board) + ROWS / 2];
    const rack = { centre: middle, width: COLUMNS + MARGIN, height: ROWS + MARGIN };
    brush.box(rack, { fill: brush.theme.floor, corner: 0.35 });

    const column = picked === undefined ? undefined : Number(picked) - 1;
    const goal = column === undefined ? undefined : landing(board.cells, column);
    if (goal !== undefined) brush.disc(centreOf(board, goal), RADIUS, { fill: colourOf(seat), opacity: 0.4 });
    for (const [cell, centre] of centres.entries()) {
      if (board.cells[cell] !== EMPTY)
        drawDisc(
          brush,
          cell === board.last?.cell ? falling(centre, state) : centre,
          Number(board.cells[cell]),
        );
    }
    const holes = centres.map((centre) => ({ centre, radius: RADIUS }));
    brush.box(rack, { fill: RACK, edge: OUTLINE, edgeWidth: 0.04, corner: 0.35, holes });

    for (const each of ALL_COLUMNS) drawHeading(brush, board, each, each === column ? seat : undefined);
    drawOutcome(brush, state);
  },

  describe: ({ board: { cells, players, words } }) =>
    ALL_COLUMNS.map((column) => {
      const discs = [...cells].filter((disc, cell) => cell % COLUMNS === column && disc !== EMPTY).reverse();
      return message(words ? 'connect4.stack-word' : 'connect4.stack', {
        column: column + 1,
        word: words?.[column] ?? '',
        count: discs.length,
        discs: discs.map((disc) => players[Number(disc)]).join(', '),
      });
    }),

  moveArea(move, board) {
    const word = board.words?.[Number(move) - 1] ?? '';
    const { height } = canvas.size(board);
    return {
      name: message(word ? 'connect4.column-word' : 'connect4.column', { column: move, word }),
      centre: [centreOf(board, Number(move) - 1)[0], height / 2],
      width: 1,
      height,
    };
  },
};

function centreOf(board: Board, cell: number): Point {
  return [wingOf(board) + (cell % COLUMNS) + 0.5, topOf(board) + Math.floor(cell / COLUMNS) + 0.5];
}

function falling([x, y]: Point, { sinceMs, reducedMotion }: DrawState<Board>): Point {
  if (reducedMotion || sinceMs >= FALL_MS + BOUNCE_MS) return [x, y];
  if (sinceMs < FALL_MS) return between([x, 0.5], [x, y], (sinceMs / FALL_MS) ** 2);
  return [x, y - 0.25 * Math.sin((Math.PI * (sinceMs - FALL_MS)) / BOUNCE_MS)];
}

/** One side has rings and the other squares, for those who cannot tell the colours apart. */
function drawDisc(brush: Brush, centre: Point, seat: number): void {
  brush.disc(centre, RADIUS + 0.02, { fill: colourOf(seat), edge: OUTLINE, edgeWidth: 0.04 });
  const mark = { edge: OUTLINE, edgeWidth: 0.05, opacity: 0.35 };
  if (seat === 0) brush.disc(centre, 0.2, mark);
  else brush.box({ centre, width: 0.34, height: 0.34 }, { ...mark, corner: 0.05 });
}

/** The words stand in two rows, so that each can be wider than its column. */
function drawHeading(brush: Brush, board: Board, column: number, picker: number | undefined): void {
  const [x] = centreOf(board, column);
  const word = board.words?.[column];
  if (landing(board.cells, column) === undefined) return;
  if (word === undefined) {
    if (picker === undefined) brush.text(String(column + 1), [x, 0.6], 0.4, { fill: brush.theme.ink });
    else drawDisc(brush, [x, 0.5], picker);
    return;
  }
  const centre: Point = [x, column % 2 === 0 ? 0.27 : 0.8];
  brush.line([centre, [x, topOf(board) - MARGIN / 2]], { edge: brush.theme.wall, edgeWidth: 0.04 });
  const label = { ...labelFor(brush, word, 0.28, 1.85), centre };
  drawLabel(
    brush,
    keptWithin(canvas.size(board), label),
    picker === undefined ? undefined : colourOf(picker),
  );
  if (board.cells[column] === EMPTY)
    brush.text(String(column + 1), centreOf(board, column), 0.32, { fill: brush.theme.ink, opacity: 0.6 });
}

function drawOutcome(brush: Brush, { board, sinceMs, reducedMotion }: DrawState<Board>): void {
  const { last, line } = board;
  if (last?.column === undefined) return;
  if (last.cell === undefined && sinceMs < MISS_MS) {
    const [x, y] = centreOf(board, last.column);
    const shake = reducedMotion ? 0 : 0.12 * Math.sin(sinceMs / 35) * Math.max(0, 1 - sinceMs / 500);
    brush.text('×', [x + shake, y], 1.4, { fill: FLAME[0], edge: OUTLINE, edgeWidth: 0.1 });
  }
  const landedMs = reducedMotion ? STRIKE_MS : sinceMs - FALL_MS;
  if (last.cell === undefined || landedMs < 0) return;
  brush.disc(centreOf(board, last.cell), 0.07, { fill: OUTLINE });
  if (!line) return;
  const four = line.map((cell) => centreOf(board, cell));
  const [first, end] = [four[0] as Point, four[3] as Point];
  const strike = [first, between(first, end, Math.min(1, landedMs / STRIKE_MS))];
  brush.line(strike, { edge: OUTLINE, edgeWidth: 0.26 });
  brush.line(strike, { edge: FLAME[1], edgeWidth: 0.17 });
  if (!reducedMotion)
    for (const centre of four)
      drawBurst(brush, centre, { ageMs: landedMs, reach: 1, colours: FLAME, reducedMotion });
}
