import { counted } from '../../base/text.js';
import { MAX_WORDS } from '../../protocol/messages.js';
import type { Caption, PlayerView } from '../board-mode.js';
import { ARROW_KEYS, countIn, tickClock } from '../grid.js';
import type { GameMode } from '../mode.js';
import { apply, type Board, type Change } from './board.js';
import { bot } from './bot.js';
import { canvas } from './canvas.js';
import { MOST_TANKS, readMap } from './map.js';
import { AMMO, rules } from './rules.js';
import { terminal } from './terminal.js';

const SHOWN_NOTICES = 3;

export const tanks: GameMode<Board, Change> = {
  title: 'Tanks',
  summary: 'Right answers earn ammunition. The last tank wins.',
  mostPlayers: MOST_TANKS,
  seconds: 180,
  mostSeconds: 600,
  timed: 'match',
  words: MAX_WORDS,
  isRealTime: true,
  checkMap: readMap,
  version: 1,
  rules,
  board: { apply, caption, keys: { ...ARROW_KEYS, space: 'fire' }, bot, terminal, canvas },
};

function caption({ board, seat, question }: PlayerView<Board>): Caption {
  const { tanks: all } = board;
  const me = seat === undefined ? undefined : all[seat];
  const word = me?.isOut ? undefined : question?.word;
  const task =
    word === undefined
      ? 'The last tank wins'
      : `${counted(me?.ammo ?? 0, 'shell')}. For ${AMMO.perAnswer} more, translate`;
  return {
    headline: countIn(board) ?? (me?.isOut ? 'You are out' : task),
    word,
    players: all.map(({ name, hits, ammo, isOut }) => ({
      name,
      note: [counted(hits, 'hit'), ...(ammo === undefined || isOut ? [] : [counted(ammo, 'shell')])].join(
        ', ',
      ),
      isOut,
    })),
    notices: board.notices
      .slice(-SHOWN_NOTICES)
      .map(({ seat, by }) => `${all[by]?.name} eliminated ${all[seat]?.name}`),
    clock: tickClock(board),
    help:
      all[0]?.ammo === undefined
        ? 'Arrows or WASD turn and drive. Space fires.'
        : 'Arrows turn and drive. Type and Enter to answer. Space fires when nothing is typed.',
  };
}
