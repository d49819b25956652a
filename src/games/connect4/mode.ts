import { type Message, message } from '../../i18n/messages.js';
import { MAX_WORDS } from '../../protocol/messages.js';
import type { Caption } from '../board-mode.js';
import type { GameMode } from '../mode.js';
import type { PlayerView } from '../player-view.js';
import { ALL_COLUMNS, apply, type Board, type Change, isFinished, landing } from './board.js';
import { bot } from './bot.js';
import { canvas } from './canvas.js';
import { rules } from './rules.js';
import { terminal } from './terminal.js';

export const connect4: GameMode<Board, Change> = {
  mostPlayers: 2,
  seconds: 30,
  mostSeconds: 600,
  timed: 'turn',
  words: MAX_WORDS,
  version: 1,
  rules,
  board: {
    apply,
    caption,
    turn({ board, seat }) {
      if (board.seat !== seat || isFinished(board)) return undefined;
      const open = ALL_COLUMNS.filter((column) => landing(board.cells, column) !== undefined);
      return {
        index: board.index,
        options: open.map((column) => ({ move: String(column + 1), word: board.words?.[column] })),
      };
    },
    bot,
    terminal,
    canvas,
  },
};

function caption({ board, seat, elapsedMs }: PlayerView<Board>): Caption {
  const { players, last, words } = board;
  const isOver = isFinished(board);
  const whoseTurn =
    board.seat === seat
      ? message('connect4.your-turn')
      : message('connect4.their-turn', { name: players[board.seat] as string });
  return {
    headline: isOver ? message(board.line ? 'connect4.won' : 'connect4.full') : whoseTurn,
    players: players.map((name, each) => ({
      name,
      note: !isOver && each === board.seat ? message('connect4.to-move') : undefined,
    })),
    notices: last ? [describeMove(players[last.seat] as string, last)] : [],
    clock: isOver ? undefined : { leftMs: board.endsAt - elapsedMs, totalMs: board.turnMs },
    help: message(words ? 'connect4.help' : 'connect4.help-classic'),
  };
}

function describeMove(name: string, { column, cell, word = '' }: NonNullable<Board['last']>): Message {
  if (column === undefined) return message('connect4.timed-out', { name });
  if (cell === undefined) return message('connect4.missed', { name, word });
  return message(word ? 'connect4.knew' : 'connect4.played', { name, word, column: column + 1 });
}
