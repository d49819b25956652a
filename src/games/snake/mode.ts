import { type Message, message } from '../../i18n/messages.js';
import { MAX_WORDS } from '../../protocol/messages.js';
import type { Caption } from '../board-mode.js';
import { ARROW_KEYS, countIn, tickClock } from '../grid.js';
import type { GameMode } from '../mode.js';
import type { PlayerView } from '../player-view.js';
import { apply, type Board, type Change, type Notice, type Snake } from './board.js';
import { bot } from './bot.js';
import { canvas } from './canvas.js';
import { MOST_SNAKES, rules } from './rules.js';
import { terminal } from './terminal.js';

export const snake: GameMode<Board, Change> = {
  mostPlayers: MOST_SNAKES,
  seconds: 90,
  mostSeconds: 600,
  timed: 'match',
  words: MAX_WORDS,
  isRealTime: true,
  offersChoices: true,
  admitsLatecomers: true,
  version: 1,
  rules,
  board: { apply, caption, keys: ARROW_KEYS, bot, terminal, canvas },
};

function caption({ board, seat }: PlayerView<Board>): Caption {
  const { snakes, word } = board;
  return {
    headline: countIn(board) ?? headlineOf(snakes[seat ?? -1], word !== undefined),
    word,
    players: snakes.map(({ name, points, lives }, at) => ({
      name,
      note:
        lives > 0 && board.away?.includes(at)
          ? message('snake.away', { points })
          : message('snake.standing', { points, lives, hearts: '♥'.repeat(lives) }),
      isOut: lives === 0,
    })),
    notices: board.notices.flatMap(
      (notice) => describeNotice((snakes[notice.seat] as Snake).name, notice) ?? [],
    ),
    clock: tickClock(board),
    help: message(word === undefined ? 'snake.help-classic' : 'snake.help'),
    touchHelp: message(word === undefined ? 'snake.touch-help-classic' : 'snake.touch-help'),
  };
}

function headlineOf(mine: Snake | undefined, hasWord: boolean): Message {
  if (mine?.lives === 0) return message(hasWord ? 'snake.out-word' : 'you-are-out');
  if (mine?.waits) return message(hasWord ? 'snake.ready-word' : 'snake.ready');
  return message(hasWord ? 'snake.task' : 'snake.task-classic');
}

function describeNotice(name: string, { kind, word, text = '' }: Notice): Message | undefined {
  if (kind === 'crashed') return message('snake.crashed', { name });
  if (word === undefined) return undefined;
  return message(kind === 'ate' ? 'snake.ate' : 'snake.missed', { name, word, text });
}
