import { countIn } from '../grid.js';
import { Arena, colourOf, letterOf, type TerminalView } from '../terminal.js';
import type { Board } from './board.js';
import { GRID, WALL } from './map.js';

const BLAST_TICKS = 10;
const BULLETS = { up: '╹ ', down: '╻ ', left: '•─', right: '─•' };

export const terminal: TerminalView<Board> = {
  size: Arena.sizeOf(GRID),
  markOf: letterOf,

  draw(paper, view) {
    const { map, tanks, bullets, notices, tick } = view.board;
    const arena = new Arena(paper, GRID, ['yellow']);
    for (const cell of GRID.cells) if (map[cell] === WALL) arena.put(cell, '▓▓', ['yellow', 'dim']);
    for (const [seat, { at, isOut }] of tanks.entries()) {
      arena.reserve(at);
      if (!isOut) continue;
      const isBurning = notices.some((notice) => notice.seat === seat && tick - notice.tick < BLAST_TICKS);
      if (isBurning) arena.put(at, tick % 2 === 0 ? '**' : '##', ['redBright', 'bold']);
      else arena.put(at, 'xx', [...colourOf(seat), 'dim']);
    }
    const mine = tanks[view.seat ?? -1];
    if (mine && countIn(view.board)) arena.label(mine.at, ' you', ['bold']);
    for (const { at, heading, owner } of bullets)
      arena.put(at, BULLETS[heading], [...colourOf(owner), 'bold']);
    for (const [seat, { at, heading, isOut }] of tanks.entries())
      if (!isOut) arena.putPiece(at, heading, letterOf(seat, view));
  },
};
