import { printable } from '../../src/base/text.js';
import { modeTitle } from '../../src/games/titles.js';
import { inEnglish } from '../../src/i18n/messages.js';
import type { GameRoomView } from '../../src/index.js';
import { isRefusal } from '../failure.js';
import { dim, red } from '../style.js';
import { gameRoomView } from '../views/room.js';
import { playMatch } from './match.js';
import { controlIn } from './room.js';
import { isNews, type Seat, show, showNews } from './seat.js';
import { watchMatch } from './watch.js';

const HOST_HELP = 'Enter starts a game. Also: lock, unlock, remove NAME, end.';

/** Game after game, as the host or a player, until the room closes or they leave. */
export async function stayInGameRoom(seat: Seat): Promise<void> {
  const { client, screen, inbox } = seat;
  let view: GameRoomView | undefined;
  for (;;) {
    try {
      // Between games, a script's lines are controls if it is the host, and else wait to be moves.
      const isAsked = view && (screen.isLive || (view.isHost && view.match === undefined));
      const next = await inbox.next({ prompt: isAsked ? '› ' : undefined });
      if (next.event === 'gameRoom') {
        view = next;
        showRoom(seat, view);
      } else if (next.event === 'matchStarted') {
        if (next.seat === undefined) await watchMatch(seat, next);
        else {
          inbox.putBack(next);
          await playMatch(seat, next.match);
        }
        if (view && screen.isLive) showRoom(seat, view);
      } else if (next.event === 'roomLeft') {
        screen.status(undefined);
        return show(seat, next, printable(next.message));
      } else if (isNews(next)) showNews(seat, next);
      else if (next.event === 'endOfInput' || (next.event === 'line' && /^\s*\/?quit\s*$/.test(next.text))) {
        screen.status(undefined);
        return void (await client.request('leaveRoom'));
      } else if (next.event === 'line' && view?.isHost) {
        const control = controlIn(next.text);
        if (control) await client.request('runRoom', control);
        else screen.note(HOST_HELP);
      }
    } catch (error) {
      if (!isRefusal(error, client)) throw error;
      show(seat, { event: 'refused', ...error.toJSON() });
      if (!seat.json) screen.note(red(printable(error.message)));
    }
  }
}

function showRoom(seat: Seat, view: GameRoomView): void {
  const help = view.isHost ? HOST_HELP : `${printable(view.host)} starts each game. /quit leaves.`;
  const lines = ['', ...gameRoomView(view, inEnglish(modeTitle(view.mode))), dim(help)];
  if (seat.screen.isLive) seat.screen.status(() => lines);
  else show(seat, view, lines.join('\n'));
}
