import { counted, printable } from '../../src/base/text.js';
import { explain, isRefusal } from '../failure.js';
import { bold, dim, green, red } from '../style.js';
import type { Happening } from './inbox.js';
import { handleInvitation } from './invitations.js';
import { type Exit, LOBBY_HELP, playFromLobby, runLobbyCommand } from './lobby-commands.js';
import { type Seat, showNews } from './seat.js';

const NAMES_IN_STATUS = 4;

/** Where an online player is between matches. */
export async function runLobby(seat: Seat): Promise<Exit> {
  const { me, screen, inbox } = seat;
  screen.note(`\nYou are online as ${bold(printable(me))}.\n${LOBBY_HELP}`);
  for (;;) {
    try {
      // Once per run of events: a class that comes online together sends one for each friend.
      if (screen.isLive && !inbox.hasEvents) {
        const line = await statusLine(seat);
        screen.status(() => ['', line]);
      }
      const exit = await handle(seat, await inbox.next({ prompt: '› ' }));
      if (exit) return exit;
    } catch (error) {
      if (!isRefusal(error, seat.client)) throw error;
      screen.note(red(explain(error, '')));
    }
  }
}

async function handle(seat: Seat, next: Happening): Promise<Exit | undefined> {
  switch (next.event) {
    case 'endOfInput':
      return 'quit';
    case 'line':
      seat.screen.status(undefined);
      return runLobbyCommand(seat, next.text);
    case 'invitation':
      if (await handleInvitation(seat, next, false)) await playFromLobby(seat, next.invitation);
      return undefined;
    case 'matchStarted':
      if (next.seat === undefined) return undefined;
      // A match that this player's last connection dropped out of.
      seat.inbox.putBack(next);
      await playFromLobby(seat, next.match);
      return undefined;
    case 'matchEnded':
    case 'matchCalledOff':
      showNews(seat, next);
      return undefined;
    default:
      return undefined;
  }
}

async function statusLine({ me, client }: Seat): Promise<string> {
  const [{ score }, { friends }] = await Promise.all([client.request('score'), client.request('friends')]);
  const online = friends.filter((friend) => friend.online).map((friend) => printable(friend.name));
  const more = online.length > NAMES_IN_STATUS ? ` and ${online.length - NAMES_IN_STATUS} more` : '';
  const company =
    online.length > 0
      ? `${green('●')} ${online.slice(0, NAMES_IN_STATUS).join(', ')}${more} online`
      : dim('no friend online');
  return `${bold(printable(me))} ${dim(`· ${counted(score, 'point')} ·`)} ${company}`;
}
