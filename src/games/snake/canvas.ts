import { message } from '../../i18n/messages.js';
import {
  type Area,
  type Brush,
  type CanvasView,
  colourOf,
  type DrawState,
  OUTLINE,
  type Point,
} from '../canvas.js';
import {
  ANGLES,
  between,
  centreOf,
  drawBurst,
  drawCountIn,
  drawFloor,
  drawHalo,
  drawLabel,
  drawLettering,
  drawNumber,
  drawTags,
  FLAME,
  glide,
  keptWithin,
  type Label,
  labelFor,
  legible,
  msSince,
  placeOf,
} from '../scenery.js';
import { type Board, GRID, type Notice, type Snake } from './board.js';

const APPLE = '#f0384a';
const LEAF = '#3cb95c';
const SCORE_MS = 900;

export const canvas: CanvasView<Board> = {
  size: () => GRID,

  step: ({ tick }) => tick,

  draw(brush, state) {
    const { board } = state;
    drawFloor(brush, GRID);
    drawCountIn(brush, GRID, state);
    const shown = board.snakes.flatMap((snake, seat) =>
      snake.body.length === 0
        ? []
        : { snake, seat, spine: spineOf(snake, state.before.snakes[seat], glide(state)) },
    );
    const mine = shown.find(({ seat }) => seat === state.seat);
    if (mine) drawHalo(brush, mine.spine[0], state, mine.snake.waits > 0);
    drawTags(
      brush,
      GRID,
      state.seat,
      shown.map(({ snake, seat, spine }) => ({
        seat,
        name: snake.name,
        centre: spine[0],
        isNew: snake.waits > 0,
      })),
    );
    // Snakes pass over a label but under its letters, so that neither hides the other.
    const labels = drawFood(brush, board);
    for (const { snake, seat, spine } of shown) drawSnake(brush, snake, seat, spine, state);
    const { ink, card } = brush.theme;
    for (const label of labels)
      drawLettering(brush, label, { fill: ink, edge: card, edgeWidth: label.size / 5 });
    for (const notice of board.notices) drawNotice(brush, notice, state);
  },

  describe({ board: { snakes, food }, seat }) {
    const heads = snakes.flatMap(({ name, body: [head], heading }, each) =>
      head === undefined
        ? []
        : message('piece-place', {
            piece: 'snake',
            name: each === seat ? message('you') : name,
            heading,
            ...placeOf(GRID, head),
          }),
    );
    return [
      ...heads,
      ...food.map(({ at, text = '' }) =>
        message(text ? 'snake.food' : 'snake.food-classic', { text, ...placeOf(GRID, at) }),
      ),
    ];
  },
};

/** The points along a snake, head first. The head and the tail glide from their last cells. */
function spineOf({ body }: Snake, before: Snake | undefined, share: number): [Point, ...Point[]] {
  const [head, ...rest] = body.map((cell) => centreOf(GRID, cell)) as [Point, Point, ...Point[]];
  if (!before || before.body[0] !== body[1]) return [head, ...rest];
  const oldTail = centreOf(GRID, before.body.at(-1) as number);
  return [between(rest[0], head, share), ...rest, between(oldTail, rest.at(-1) as Point, share)];
}

function drawSnake(
  brush: Brush,
  snake: Snake,
  seat: number,
  spine: [Point, ...Point[]],
  state: DrawState<Board>,
): void {
  const colour = colourOf(seat);
  const [head] = spine;
  brush.line(spine, { edge: OUTLINE, edgeWidth: 0.86 });
  brush.disc(head, 0.56, { fill: OUTLINE });
  brush.line(spine, { edge: colour, edgeWidth: 0.7 });
  const share = spine.length > snake.body.length ? glide(state) : 1;
  for (let at = 1; at < snake.body.length; at++) {
    const joint = centreOf(GRID, snake.body[at] as number);
    const spot = between(spine[at + 1] ?? joint, joint, at + 1 < snake.body.length ? share : 0);
    if (at === 1) drawNumber(brush, spot, seat, 0.56);
    else if (at + 1 < snake.body.length) brush.disc(spot, 0.13, { fill: OUTLINE, opacity: 0.25 });
  }
  brush.turned(head, ANGLES[snake.heading], () => {
    if (!state.reducedMotion && (state.board.tick + 3 * seat) % 9 < 2)
      for (const side of [-1, 1])
        brush.line(
          [
            [0.5, 0],
            [0.78, 0],
            [0.92, 0.11 * side],
          ],
          { edge: APPLE, edgeWidth: 0.08 },
        );
    brush.disc([0, 0], 0.48, { fill: colour });
    for (const side of [-1, 1]) {
      brush.disc([0.1, 0.24 * side], 0.2, { fill: '#fff', edge: OUTLINE, edgeWidth: 0.05 });
      brush.disc([0.17, 0.23 * side], 0.1, { fill: OUTLINE });
    }
  });
}

/** Each label takes the side of its apple on which it covers the least. */
function drawFood(brush: Brush, { food }: Board): Label[] {
  const apples = food.map(({ at }) => ({ centre: centreOf(GRID, at), width: 1, height: 1 }));
  const labels: Label[] = [];
  for (const { at, text } of food) {
    if (text === undefined) continue;
    const [x, y] = centreOf(GRID, at);
    const label = labelFor(brush, text, 0.72, GRID.width / 2 - 1);
    const [across, down] = [0.5 + label.width / 2, 0.5 + label.height / 2];
    const sides: Point[] = [
      [x + across, y],
      [x - across, y],
      [x, y - down],
      [x, y + down],
    ];
    const covered = (area: Area) =>
      [...apples, ...labels].reduce((sum, other) => sum + overlap(area, other), 0);
    const best = sides
      .map((centre) => keptWithin(GRID, { ...label, centre }))
      .reduce((a, b) => (covered(b) < covered(a) - 0.01 ? b : a));
    labels.push(best);
    drawLabel(brush, best);
  }
  for (const { centre } of apples) {
    const [x, y] = centre;
    brush.disc(centre, 0.43, { fill: APPLE, edge: OUTLINE, edgeWidth: 0.07 });
    brush.disc([x - 0.15, y - 0.12], 0.09, { fill: '#fff', opacity: 0.7 });
    brush.line(
      [
        [x + 0.03, y - 0.38],
        [x + 0.22, y - 0.52],
      ],
      { edge: LEAF, edgeWidth: 0.2 },
    );
  }
  return labels;
}

function overlap(a: Area, b: Area): number {
  const along = (axis: 0 | 1, sizes: number) =>
    Math.max(0, sizes / 2 - Math.abs(a.centre[axis] - b.centre[axis]));
  return along(0, a.width + b.width) * along(1, a.height + b.height);
}

function drawNotice(brush: Brush, { tick, seat, at, kind }: Notice, state: DrawState<Board>): void {
  const { reducedMotion, before } = state;
  const ageMs = msSince(tick, state);
  const centre = centreOf(GRID, at);
  const colour = colourOf(seat);
  if (kind === 'crashed') {
    const body = tick === state.board.tick ? (before.snakes[seat]?.body ?? []) : [];
    for (const cell of body) brush.disc(centreOf(GRID, cell), 0.42 * (1 - glide(state)), { fill: colour });
    drawBurst(brush, centre, { ageMs, reach: 2.6, colours: [colour, ...FLAME], reducedMotion });
    return;
  }
  if (kind === 'ate')
    drawBurst(brush, centre, { ageMs, reach: 1.5, colours: [FLAME[1], APPLE, colour], reducedMotion });
  if (ageMs >= SCORE_MS || state.board.word === undefined) return;
  const rise = reducedMotion ? 1.2 : 0.8 + (1.2 * ageMs) / SCORE_MS;
  brush.text(
    brush.format(message(kind === 'ate' ? 'snake.yes' : 'snake.no')),
    [centre[0], Math.max(0.7, centre[1] - rise)],
    legible(brush, 1.2),
    {
      fill: kind === 'ate' ? LEAF : APPLE,
      edge: brush.theme.card,
      edgeWidth: 0.25,
    },
  );
}
