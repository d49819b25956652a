import { message } from '../../i18n/messages.js';
import { type Brush, type CanvasView, colourOf, type DrawState, OUTLINE, type Point } from '../canvas.js';
import {
  ANGLES,
  between,
  centreOf,
  drawBurst,
  drawCountIn,
  drawFloor,
  drawHalo,
  drawNumber,
  drawTags,
  FLAME,
  glide,
  isCountingIn,
  msSince,
  placeOf,
  towards,
} from '../scenery.js';
import { type Board, BULLET_CELLS_PER_TICK, type Bullet, isFloor, RELOAD_TICKS, type Tank } from './board.js';
import { GRID } from './map.js';

const FIREBALL_MS = 450;

export const canvas: CanvasView<Board> = {
  size: () => GRID,

  step: ({ tick }) => tick,

  draw(brush, state) {
    const { board, before, reducedMotion } = state;
    const share = glide(state);
    drawFloor(brush, GRID);
    for (const [seat, { at, isOut }] of board.tanks.entries())
      if (isOut) drawWreck(brush, centreOf(GRID, at), seat);
    drawWalls(brush, board);
    drawCountIn(brush, GRID, state);

    const living = board.tanks.flatMap((tank, seat) => {
      const was = before.tanks[seat] ?? tank;
      const centre = between(centreOf(GRID, was.at), centreOf(GRID, tank.at), share);
      const [from, to] = [ANGLES[was.heading], ANGLES[tank.heading]];
      const shortWay = Math.atan2(Math.sin(to - from), Math.cos(to - from));
      return tank.isOut ? [] : { tank, seat, centre, angle: from + shortWay * share };
    });
    const mine = living.find(({ seat }) => seat === state.seat);
    if (mine) drawHalo(brush, mine.centre, state, isCountingIn(state));
    drawTags(
      brush,
      GRID,
      state.seat,
      living.map(({ tank, seat, centre }) => ({ seat, name: tank.name, centre, isNew: isCountingIn(state) })),
    );
    for (const bullet of board.bullets) drawBullet(brush, bullet, share);
    if (before !== board && share < 1)
      for (const bullet of before.bullets) drawRicochet(brush, board, bullet, share);
    for (const { tank, seat, centre, angle } of living) {
      const hasFired = tank.loadedAt === board.tick + RELOAD_TICKS;
      brush.turned(centre, angle, () => drawTank(brush, seat, hasFired ? 1 - share : 0));
      drawNumber(brush, centre, seat, 0.42);
    }
    if (mine) drawShells(brush, mine.centre, mine.tank);

    for (const { tick, seat } of board.notices) {
      const centre = centreOf(GRID, (board.tanks[seat] as Tank).at);
      const ageMs = msSince(tick, state);
      drawFireball(brush, centre, ageMs, state);
      drawBurst(brush, centre, { ageMs, reach: 3, colours: [...FLAME, colourOf(seat)], reducedMotion });
    }
  },

  describe: ({ board, seat }) =>
    board.tanks.flatMap(({ name, at, heading, isOut }, each) =>
      isOut
        ? []
        : message('piece-place', {
            piece: 'tank',
            name: each === seat ? message('you') : name,
            heading,
            ...placeOf(GRID, at),
          }),
    ),
};

/** Neighbours overlap, so that a wall is one piece with round corners. */
function drawWalls(brush: Brush, board: Board): void {
  const walls = new Set(GRID.cells.filter((cell) => !isFloor(board, cell)));
  for (const [fill, drop] of [
    [OUTLINE, 0.12],
    [brush.theme.wall, 0],
  ] as const) {
    for (const cell of walls) {
      const [x, y] = centreOf(GRID, cell);
      const wide = Number(walls.has(GRID.next(cell, 'right')));
      const tall = Number(walls.has(GRID.next(cell, 'down')));
      const look = { fill, corner: 0.2 };
      brush.box({ centre: [x + wide / 2, y + drop], width: 1 + wide, height: 1 }, look);
      if (tall) brush.box({ centre: [x, y + drop + 0.5], width: 1, height: 2 }, look);
    }
  }
  for (const cell of walls)
    brush.box(
      { centre: centreOf(GRID, cell), width: 0.55, height: 0.55 },
      { fill: '#fff', corner: 0.1, opacity: 0.14 },
    );
}

/** Draws a tank that faces along the x axis. `kick` fades from 1 after a shot. */
function drawTank(brush: Brush, seat: number, kick: number): void {
  const plating = { fill: colourOf(seat), edge: OUTLINE, edgeWidth: 0.05 };
  for (const side of [-1, 1]) {
    const track = { centre: [0, 0.39 * side] as const, width: 1.04, height: 0.26 };
    brush.box(track, { fill: OUTLINE, edge: brush.theme.wall, edgeWidth: 0.04, corner: 0.1 });
  }
  brush.box({ centre: [0, 0], width: 0.94, height: 0.76 }, { ...plating, corner: 0.14 });
  brush.box({ centre: [0.48 - 0.2 * kick, 0], width: 0.56, height: 0.22 }, { ...plating, corner: 0.05 });
  brush.disc([0, 0], 0.3, plating);
  if (kick > 0) brush.disc([0.9, 0], 0.45 * kick, { fill: FLAME[1] });
}

function drawShells(brush: Brush, [x, y]: Point, { ammo = 0 }: Tank): void {
  for (let shell = 0; shell < ammo; shell++) {
    const centre: Point = [x + 0.3 * (shell - (ammo - 1) / 2), y > GRID.height - 1 ? y - 0.85 : y + 0.85];
    brush.box(
      { centre, width: 0.2, height: 0.38 },
      { fill: FLAME[1], edge: OUTLINE, edgeWidth: 0.05, corner: 0.1 },
    );
  }
}

function drawBullet(brush: Brush, { at, heading, owner }: Bullet, share: number): void {
  const behind = (cells: number) => towards(centreOf(GRID, at), ANGLES[heading], -cells);
  const lag = BULLET_CELLS_PER_TICK * (1 - share);
  brush.line([behind(lag), behind(lag + 1)], { edge: colourOf(owner), edgeWidth: 0.26, opacity: 0.6 });
  brush.disc(behind(lag), 0.21, { fill: FLAME[1], edge: OUTLINE, edgeWidth: 0.07 });
}

/** Draws the impact of a bullet that hit a wall in this tick. */
function drawRicochet(brush: Brush, board: Board, { at, heading }: Bullet, share: number): void {
  for (let cell = at, step = 0; step < BULLET_CELLS_PER_TICK; step++) {
    const next = GRID.next(cell, heading);
    if (!isFloor(board, next)) {
      const impact = towards(centreOf(GRID, cell), ANGLES[heading], 0.5);
      brush.disc(impact, 0.25 + 0.4 * share, { fill: FLAME[1], opacity: 1 - share });
      return;
    }
    cell = next;
  }
}

function drawWreck(brush: Brush, centre: Point, seat: number): void {
  brush.disc(centre, 0.7, { fill: '#000', opacity: 0.18 });
  for (const angle of [Math.PI / 4, -Math.PI / 4]) {
    const stroke = [towards(centre, angle, -0.35), towards(centre, angle, 0.35)];
    brush.line(stroke, { edge: colourOf(seat), edgeWidth: 0.18, opacity: 0.8 });
  }
}

function drawFireball(brush: Brush, centre: Point, ageMs: number, { reducedMotion }: DrawState<Board>): void {
  if (reducedMotion || ageMs >= FIREBALL_MS) return;
  const swell = Math.sin(Math.PI * Math.sqrt(ageMs / FIREBALL_MS));
  for (const [layer, fill] of FLAME.entries()) brush.disc(centre, swell * (1.7 - 0.5 * layer), { fill });
}
