import { counted } from '../../base/text.js';
import { MAX_WORDS } from '../../protocol/messages.js';
import type { Caption, PlayerView } from '../board-mode.js';
import { ARROW_KEYS, countIn, tickClock } from '../grid.js';
import type { GameMode } from '../mode.js';
import { apply, type Board, type Change, type Notice } from './board.js';
import { bot } from './bot.js';
import { canvas } from './canvas.js';
import { MOST_SNAKES, rules } from './rules.js';
import { terminal } from './terminal.js';

export const snake: GameMode<Board, Change> = {
  title: 'Snake',
  summary: 'Race to the food that bears the translation.',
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
  const me = seat === undefined ? undefined : snakes[seat];
  const task = word === undefined ? 'Eat, and do not crash' : 'Eat the translation of';
  const state = me?.lives === 0 ? 'You are out' : me?.waits ? 'Get ready' : undefined;
  return {
    headline: countIn(board) ?? (state ? `${state}${word === undefined ? '' : '. The word is'}` : task),
    word,
    players: snakes.map(({ name, points, lives }) => ({
      name,
      note: `${counted(points, 'point')} ${'♥'.repeat(lives)}`.trim(),
      isOut: lives === 0,
    })),
    notices: board.notices.flatMap((notice) => {
      const deed = deedOf(notice);
      return deed ? `${snakes[notice.seat]?.name} ${deed}` : [];
    }),
    clock: tickClock(board),
    help: `Arrows or WASD steer. ${word === undefined ? 'Food +1.' : 'Right food +2, wrong food -1.'} A crash costs a life.`,
  };
}

function deedOf({ kind, word, text }: Notice): string | undefined {
  if (kind === 'crashed') return 'crashed';
  if (word === undefined) return undefined;
  return kind === 'ate' ? `got it: ${word} is ${text}` : `ate ${text}, which is not ${word}`;
}
