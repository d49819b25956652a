import { message } from '../../i18n/messages.js';
import { MAX_WORDS } from '../../protocol/messages.js';
import type { Caption } from '../board-mode.js';
import { ARROW_KEYS, countIn, tickClock } from '../grid.js';
import type { GameMode } from '../mode.js';
import type { PlayerView } from '../player-view.js';
import { apply, type Board, type Change } from './board.js';
import { bot } from './bot.js';
import { canvas } from './canvas.js';
import { MOST_TANKS, readMap } from './map.js';
import { AMMO, rules } from './rules.js';
import { terminal } from './terminal.js';

const SHOWN_NOTICES = 3;

export const tanks: GameMode<Board, Change> = {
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
      ? message('tanks.task-classic')
      : message('tanks.task', { shells: me?.ammo ?? 0, reward: AMMO.perAnswer });
  return {
    headline: countIn(board) ?? (me?.isOut ? message('you-are-out') : task),
    word,
    players: all.map(({ name, hits, ammo, isOut }) => ({
      name,
      note:
        ammo === undefined || isOut
          ? message('tanks.hits', { hits })
          : message('tanks.hits-shells', { hits, shells: ammo }),
      isOut,
    })),
    notices: board.notices
      .slice(-SHOWN_NOTICES)
      .map(({ seat, by }) =>
        message('tanks.eliminated', { name: all[by]?.name ?? '', victim: all[seat]?.name ?? '' }),
      ),
    clock: tickClock(board),
    help: message(all[0]?.ammo === undefined ? 'tanks.help-classic' : 'tanks.help'),
    touchHelp: message(all[0]?.ammo === undefined ? 'tanks.touch-help-classic' : 'tanks.touch-help'),
  };
}
