import { Arena, colourOf, letterOf, type Mark, type TerminalView } from '../terminal.js';
import { type Board, GRID, type Notice } from './board.js';

const FLASH_MS = 800;
const FLASHES: Record<Notice['kind'], Mark> = {
  crashed: { text: '><', ink: ['redBright', 'bold'] },
  ate: { text: 'yum!', ink: ['greenBright', 'bold'] },
  missed: { text: 'yuck!', ink: ['redBright', 'bold'] },
};

export const terminal: TerminalView<Board> = {
  size: Arena.sizeOf(GRID),
  markOf: letterOf,

  draw(paper, view) {
    const { snakes, food, notices, tick, tickMs } = view.board;
    const arena = new Arena(paper, GRID, ['green']);
    // Words lie under the snakes, so that they never hide what can be crashed into.
    for (const { at } of food) arena.reserve(at);
    for (const { at, text } of food) if (text !== undefined) arena.label(at, text, ['yellowBright', 'bold']);
    for (const cell of snakes.flatMap(({ body }) => body)) arena.reserve(cell);
    for (const { at, kind } of notices.filter((notice) => (tick - notice.tick) * tickMs < FLASH_MS)) {
      const { text, ink } = FLASHES[kind];
      if (kind === 'crashed') arena.put(at, text, ink);
      else arena.label(at, text, ink);
    }
    const mine = snakes[view.seat ?? -1];
    if (mine?.waits && mine.body[0] !== undefined) arena.label(mine.body[0], ' you', ['bold']);
    for (const { at } of food) arena.put(at, '● ', ['redBright']);
    for (const [seat, { body, heading }] of snakes.entries()) {
      const [head, ...rest] = body;
      for (const cell of rest) arena.put(cell, seat === view.seat ? '██' : '▒▒', colourOf(seat));
      if (head !== undefined) arena.putPiece(head, heading, letterOf(seat, view));
    }
  },
};
