import type { BoardMode, Caption } from '../../src/games/board-mode.js';
import type { PlayerView } from '../../src/games/player-view.js';
import type { Ink, Mark } from '../../src/games/terminal.js';
import { inEnglish } from '../../src/i18n/messages.js';
import { CellGrid } from './cell-grid.js';

const WIDEST = 100;
const SMALLEST = { columns: 80, rows: 24 };
const CLOCK_BAR = 8;
const NOTICE_ROWS = 2;

/** A board, as one viewer sees it now. */
export interface BoardView {
  mode: BoardMode<unknown, unknown>;
  sight: PlayerView<unknown>;
  picked?: string;
}

/** What stands around a board while it fills the window. */
export interface Overlay {
  /** Drawn in a box across the board. */
  banner?: string;
  /** Shown below the game's own notices, which give way to it. */
  message?: Mark;
  input?: { prompt: string; typed: string };
  hasHelp: boolean;
  keys: string;
  /** Shown in the bottom right corner. */
  remark: string;
}

/** The headline, the board and the players, as text that can stay on the screen. */
export function boardText(view: BoardView, hasHeadline: boolean): string {
  const grid = new CellGrid(SMALLEST.columns, view.mode.terminal.size.rows + 1);
  const caption = view.mode.caption(view.sight);
  if (hasHeadline) drawHeadline(grid, { ...caption, clock: undefined });
  drawBoard(grid, view, caption);
  return grid.toText();
}

export function screenRows(view: BoardView, overlay: Overlay, columns: number, rows: number): string[] {
  const { mode, sight } = view;
  const { size } = mode.terminal;
  const grid = new CellGrid(Math.min(columns, WIDEST), Math.min(rows, SMALLEST.rows));
  const caption = mode.caption(sight);
  drawHeadline(grid, caption);
  drawBoard(grid, view, caption);
  if (overlay.banner) drawBanner(grid, overlay.banner, size);
  const isCramped = columns < SMALLEST.columns || rows < SMALLEST.rows;
  const keys = isCramped ? `Make the window ${SMALLEST.columns} by ${SMALLEST.rows}.` : overlay.keys;
  drawFooter(grid, size.rows + 1, caption, { ...overlay, keys });
  return grid.toRows();
}

function drawHeadline(grid: CellGrid, { headline, word, clock }: Caption): void {
  let room = grid.columns - 1;
  if (clock) {
    const leftMs = Math.max(0, Math.min(clock.totalMs, clock.leftMs));
    const seconds = ` ${Math.ceil(leftMs / 1000)} s`.padStart(6);
    const filled = Math.ceil((CLOCK_BAR * leftMs) / clock.totalMs);
    const ink: Ink = [leftMs <= Math.min(10_000, clock.totalMs / 3) ? 'red' : 'cyan'];
    room -= CLOCK_BAR + seconds.length + 1;
    grid.write(room + 2, 0, '─'.repeat(CLOCK_BAR), ['dim']);
    grid.write(room + 2, 0, '━'.repeat(filled), ink);
    grid.write(room + 2 + CLOCK_BAR, 0, seconds, ink);
  }
  // The word matters more than what is said before it.
  const shown = word === undefined ? '' : ` ${grid.shortened(word, room - 4)}`;
  const after = grid.write(1, 0, grid.shortened(inEnglish(headline), room - grid.widthOf(shown)), ['bold']);
  grid.write(after, 0, shown, ['cyanBright', 'bold']);
}

function drawBoard(grid: CellGrid, view: BoardView, { players }: Caption): void {
  const { mode, sight, picked } = view;
  const { size } = mode.terminal;
  mode.terminal.draw(grid.below(1), sight, picked);
  const left = size.columns + 1;
  const width = grid.columns - left;
  const everyone = players.map((player, seat) => {
    const note = player.note ? inEnglish(player.note) : '';
    return { ...player, seat, note, notes: wrapped(grid, note, width, ', ') };
  });
  const rowsNeeded = everyone.reduce((sum, { notes }) => sum + 1 + Math.max(1, notes.length), 0);
  const isCrowded = rowsNeeded >= size.rows;
  const listed = everyone.filter(({ isOut }) => everyone.length < size.rows || !isOut);
  let row = 2;
  for (const { name, note, notes, isOut, seat } of listed) {
    const mark = mode.terminal.markOf(seat, sight);
    const after = grid.write(left, row, mark.text, isOut ? ['dim'] : mark.ink) + 1;
    // In a crowd, a note keeps only its figures.
    const figures = isOut ? ' out' : isCrowded ? ` ${note.replace(/ ?\p{L}+/gu, '').replace(/ /g, '')}` : '';
    const room = grid.columns - after - grid.widthOf(figures);
    grid.write(after, row, grid.shortened(name, room), isOut ? ['dim'] : seat === sight.seat ? ['bold'] : []);
    grid.write(after + room, row++, figures, ['dim']);
    if (isCrowded) continue;
    for (const [at, line] of notes.entries()) grid.write(left, row + at, line, ['dim']);
    row += Math.max(1, notes.length) + Number(rowsNeeded + listed.length < size.rows);
  }
}

function drawBanner(grid: CellGrid, text: string, size: { columns: number; rows: number }): void {
  const shown = ` ${grid.shortened(text, size.columns - 6)} `;
  const width = grid.widthOf(shown);
  const edge = '═'.repeat(width);
  for (const [at, line] of [`╔${edge}╗`, `║${shown}║`, `╚${edge}╝`].entries())
    grid.write((size.columns - width - 2) >> 1, (size.rows >> 1) + at, line, ['yellowBright', 'bold']);
}

/** Draws from the bottom row up. Where rows run short, a line that is being typed takes the place of the help. */
function drawFooter(grid: CellGrid, top: number, caption: Caption, overlay: Overlay): void {
  const { message, input, hasHelp, keys, remark } = overlay;
  const width = grid.columns - 1;
  const last = grid.rows - 1;
  grid.write(1, last, keys, ['dim']);
  grid.write(grid.columns - grid.widthOf(remark) - 1, last, ` ${remark}`, ['dim']);
  const help = hasHelp ? wrapped(grid, inEnglish(caption.help), width, ' ') : [];
  const shownHelp = help.slice(0, Math.max(0, last - top - 1 - Number(input !== undefined)));
  let row = last - shownHelp.length;
  for (const [at, line] of shownHelp.entries()) grid.write(1, row + at, line, ['dim']);
  if (input) {
    const prompt = `${grid.shortened(input.prompt, width >> 1)} › `.trimStart();
    const after = grid.write(1, --row, prompt, ['cyanBright', 'bold']);
    const typed = [...input.typed].slice(-width);
    while (typed.length > 0 && after + grid.widthOf(typed.join('')) >= width) typed.shift();
    grid.write(after, row, `${typed.join('')}_`);
  }
  const notices = [
    ...caption.notices.map((notice) => ({ text: inEnglish(notice), ink: [] })),
    ...(message ? [message] : []),
  ];
  const room = Math.min(NOTICE_ROWS, row - top);
  for (const [at, { text, ink }] of (room > 0 ? notices.slice(-room) : []).entries())
    grid.write(1, top + at, grid.shortened(text, width), ink);
}

function wrapped(grid: CellGrid, text: string, width: number, separator: string): string[] {
  const lines: string[] = [];
  for (const part of text.split(separator).filter(Boolean)) {
    const joined = `${lines.at(-1)}${separator}${part}`;
    if (lines.length > 0 && grid.widthOf(joined) <= width) lines[lines.length - 1] = joined;
    else lines.push(part);
  }
  return lines;
}
