import { counted, printable } from '../../src/base/text.js';
import { localTime } from '../../src/client/local-time.js';
import type { ClassRoom } from '../../src/protocol/rooms.js';
import { explain, isRefusal } from '../failure.js';
import { bold, dim, green, red } from '../style.js';
import { waitingAppealsView } from '../views/appeals.js';
import { dueView } from '../views/assignments.js';
import { todayView } from '../views/daily.js';
import { attendToNotices, withMissed } from './invitations.js';
import { type Exit, LOBBY_HELP, playFromLobby, runLobbyCommand } from './lobby-commands.js';
import type { Terminal } from './terminal.js';

const NAMES_IN_STATUS = 4;

/** Where an online player is between matches. */
export async function runLobby(terminal: Terminal): Promise<Exit> {
  const { name, screen } = terminal;
  screen.note(`\nYou are online as ${bold(printable(name))}.\n${LOBBY_HELP}`);
  const stop = terminal.model.subscribe(
    (event) => event?.event === 'classRoom' && screen.note(classRoomLine(event)),
  );
  return takeCommands(terminal).finally(stop);
}

const classRoomLine = (room: ClassRoom) =>
  `A room is open for ${printable(room.class)}. Type ${bold('join')} to play.`;

async function takeCommands(terminal: Terminal): Promise<Exit> {
  const { screen } = terminal;
  for (let isFirst = true; ; isFirst = false) {
    try {
      if (isFirst) await showWhatWaits(terminal);
      const due = isFirst && dueView(await terminal.client.request('homework'), '');
      if (due) screen.note(`\n${due}`);
      const match = await attendToNotices(terminal, false);
      if (match) {
        await playFromLobby(terminal, match);
        continue;
      }
      // Once per run of events: a class that comes online together sends one for each friend.
      if (screen.isLive && !terminal.hasEvents) {
        const status = await statusLine(terminal);
        screen.status(() => ['', status]);
      }
      const line = await terminal.next(withMissed(terminal, '› '));
      if (line === undefined) continue;
      screen.status(undefined);
      const exit = line === null ? 'quit' : await runLobbyCommand(terminal, line);
      if (exit) return exit;
    } catch (error) {
      if (!isRefusal(error, terminal.client)) throw error;
      screen.note(red(explain(error, '')));
    }
  }
}

async function showWhatWaits({ client, screen }: Terminal): Promise<void> {
  const [today, appeals, { rooms }] = await Promise.all([
    client.request('today', localTime()),
    client.request('waitingAppeals'),
    client.request('classRooms'),
  ]);
  screen.note(
    [
      '',
      todayView(today, ''),
      ...waitingAppealsView(appeals, ''),
      ...rooms.slice(0, 1).map(classRoomLine),
    ].join('\n'),
  );
}

async function statusLine({ name, client }: Terminal): Promise<string> {
  const [{ score }, { friends }] = await Promise.all([client.request('score'), client.request('friends')]);
  const online = friends.filter((friend) => friend.online).map((friend) => printable(friend.name));
  const more = online.length > NAMES_IN_STATUS ? ` and ${online.length - NAMES_IN_STATUS} more` : '';
  const company =
    online.length > 0
      ? `${green('●')} ${online.slice(0, NAMES_IN_STATUS).join(', ')}${more} online`
      : dim('no friend online');
  return `${bold(printable(name))} ${dim(`· ${counted(score, 'point')} ·`)} ${company}`;
}
