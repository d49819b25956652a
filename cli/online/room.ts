import { printable } from '../../src/base/text.js';
import { unlessRefused } from '../../src/client/refusals.js';
import {
  QuizzleError,
  type Reply,
  type RoomSummary,
  type RoomView,
  type ServerEvent,
} from '../../src/index.js';
import { QUIZ_MODE, ROOM_COMMANDS } from '../../src/protocol/rooms.js';
import { formatResults } from '../../src/words/lists/results.js';
import { isRefusal } from '../failure.js';
import { writeNewFile } from '../new-file.js';
import type { HostOptions } from '../room-commands.js';
import { dim, red } from '../style.js';
import { countdownView } from '../views/match.js';
import {
  gameRoomView,
  hostStatusView,
  joinInstructionsView,
  phaseView,
  roomResultsView,
} from '../views/room.js';
import { answerInRoom, showInvitationsInRoom } from './invitations.js';
import { followMatch, showEarlierReports } from './match.js';
import type { Terminal } from './terminal.js';
import { answerIn } from './typed-answer.js';

const QUIZ_HELP = `Enter starts and moves on. Also: ${ROOM_COMMANDS.slice(1).join(', ').replace('remove', 'remove NAME')}.`;
const GAMES_HELP = 'Enter starts a game. Also: lock, unlock, remove NAME, end.';

/** Opens a room or returns to one, and stays until it ends. Of one that has ended, it shows the results. */
export async function hostRoom(terminal: Terminal, options: HostOptions, goOnline?: () => Promise<unknown>) {
  const { client, json } = terminal;
  const { room } = terminal.model;
  const { code, request } = options;
  const stored = code && (await unlessRefused('unknown-room', client.request('roomResults', { code })));
  // A script is given an ended quiz as it is given a running one: as a `room` event.
  if (stored && stored.phase === 'ended' && !(json && stored.mode === QUIZ_MODE)) {
    terminal.show({ event: 'roomResults', ...stored }, roomResultsView(stored));
    return saveResults(terminal, stored.code, stored.summary, options);
  }
  // A quiz leaves its host free to be online elsewhere. A game does not.
  if ((stored ? stored.mode : (request.mode ?? QUIZ_MODE)) !== QUIZ_MODE) await goOnline?.();
  const address = await enter(terminal, () => (code ? room.join(code) : room.open(request)));
  if (room.quiz ? !room.quiz.host : room.games?.isHost === false) {
    await room.leave();
    throw new QuizzleError('refused', 'room-of-another-host');
  }
  terminal.show({ event: 'roomOpened', ...address }, joinInstructionsView(address));
  await stayInRoom(terminal);
  const summary = options.csv
    ? (room.quiz?.host?.summary ?? (await client.request('roomResults', { code: address.code })).summary)
    : undefined;
  await saveResults(terminal, address.code, summary, options);
}

/** Without a code, joins the latest room that is open for the pupil's classes. */
export async function joinRoom(
  terminal: Terminal,
  typed: string | undefined,
  nickname?: string,
  joined?: () => void,
) {
  const code = typed ?? (await terminal.client.request('classRooms')).rooms[0]?.code;
  if (code === undefined) throw new QuizzleError('unknown-room', 'no-class-room');
  const { nickname: given } = await enter(terminal, () => terminal.model.room.join(code, nickname));
  if (given) terminal.note(`Your nickname is ${printable(given)}.`);
  joined?.();
  await stayInRoom(terminal);
}

/** Waits for the room's first view, which says whether it holds a quiz or games. */
async function enter(terminal: Terminal, request: () => Promise<Reply<'joinRoom'>>) {
  const { room } = terminal.model;
  room.forget();
  const address = await request();
  await terminal.waitUntil(() => room.quiz ?? room.games ?? room.removal);
  return address;
}

async function stayInRoom(terminal: Terminal): Promise<void> {
  const { model } = terminal;
  // A script gets each view of a room for games, also those that come during a game.
  if (model.room.games) terminal.show(model.room.games);
  const stop = model.subscribe((event) => event?.event === 'gameRoom' && terminal.show(event));
  const stopShowing = showInvitationsInRoom(terminal);
  await (model.room.games ? stayForGames(terminal) : stayForQuiz(terminal))
    .finally(stop)
    .finally(stopShowing);
  terminal.screen.status(undefined);
}

async function saveResults(
  terminal: Terminal,
  code: string,
  summary: RoomSummary | undefined,
  options: HostOptions,
) {
  const { csv, typed } = options;
  if (csv && summary) {
    await writeNewFile(csv, formatResults(summary, { typed }));
    terminal.note(`The results are in ${printable(csv)}.`);
  } else terminal.note(`\`${terminal.prefix}room ${printable(code)} --csv FILE\` saves the results.`);
}

/** Until the quiz ends or the player leaves. If a host's input ends first, the quiz runs on by its clock. */
async function stayForQuiz(terminal: Terminal): Promise<void> {
  const { model, screen, json } = terminal;
  const { room } = model;
  if (room.quiz?.host) terminal.note(dim(QUIZ_HELP));
  let shown: RoomView | undefined;
  for (let hasInput = true; room.quiz; ) {
    const view = room.quiz;
    if (view !== shown) showQuiz(terminal, view, shown);
    shown = view;
    if (view.phase === 'ended') return;
    const isAsked = room.isAsked && !view.paused;
    const prompt = view.host || isAsked ? '› ' : screen.isLive ? dim('/quit leaves. ') : undefined;
    const line = await terminal.next(hasInput ? prompt : undefined);
    if (line === null) hasInput = false;
    if (typeof line !== 'string') continue;
    if (await answerInRoom(terminal, line)) {
      shown = undefined;
      continue;
    }
    if (!view.host && !json && line.trim() === '/quit') return room.leave();
    const choice = /^\s*[1-4]\s*$/.test(line) ? view.choices?.[Number(line) - 1] : undefined;
    try {
      if (view.host) await runHostCommand(terminal, line, QUIZ_HELP);
      else if (isAsked) {
        const answer = choice ?? answerIn(terminal, line);
        if (answer !== undefined) await room.answer(answer);
      }
    } catch (error) {
      if (!isRefusal(error, terminal.client)) throw error;
      screen.note(red(printable(error.message)));
    }
  }
  const { reason, params, message } = room.removal as ServerEvent<'roomLeft'>;
  throw new QuizzleError('unknown-room', reason, params, message);
}

function showQuiz(terminal: Terminal, view: RoomView, before: RoomView | undefined): void {
  const { model, screen } = terminal;
  const isNewPhase = view.phase !== before?.phase || view.index !== before.index;
  // What was typed for one word must not answer the next.
  if (isNewPhase && !view.host) screen.discardTyping();
  const countdown = () => countdownView(model.room.endsAt - performance.now(), view.totalMs);
  const clock = () => (view.paused ? ['Paused.'] : view.word === undefined ? [] : [countdown()]);
  const { code: room, word = '', you } = view;
  const offer = isNewPhase && you ? terminal.appeals.offer(you, { room, word, typed: you.answer }) : '';
  const text = isNewPhase ? phaseView(view) : undefined;
  terminal.show(view, text && text + offer);
  screen.status(() => ['', ...clock(), ...hostStatusView(view, model.room)]);
}

/** Game after game, as the host or a player, until the room closes or they leave. */
async function stayForGames(terminal: Terminal): Promise<void> {
  const { model, screen } = terminal;
  const { room } = model;
  let shown: ServerEvent<'gameRoom'> | undefined;
  for (let view = room.games; view; view = room.games) {
    try {
      if (model.match) {
        await followMatch(terminal, model.match.id);
        continue;
      }
      showEarlierReports(terminal);
      const help = view.isHost ? GAMES_HELP : `${printable(view.host)} starts each game. /quit leaves.`;
      const lines = ['', ...gameRoomView(view), dim(help)];
      if (screen.isLive) screen.status(() => lines);
      else if (view !== shown && !terminal.json) screen.print(lines.join('\n'));
      shown = view;
      // Between games, a script's lines are commands if it is the host, and else wait to be moves.
      const isAsked = screen.isLive || (view.isHost && view.match === undefined);
      const line = await terminal.next(isAsked ? '› ' : undefined);
      if (await answerInRoom(terminal, line)) continue;
      if (line === null || /^\s*\/?quit\s*$/.test(line ?? '')) return await room.leave();
      if (line !== undefined && view.isHost) await runHostCommand(terminal, line, GAMES_HELP);
    } catch (error) {
      if (!isRefusal(error, terminal.client)) throw error;
      terminal.show({ event: 'refused', ...error.toJSON() });
      terminal.note(red(printable(error.message)));
    }
  }
  if (room.removal) terminal.show(room.removal, printable(room.removal.message));
}

async function runHostCommand(terminal: Terminal, line: string, help: string): Promise<void> {
  const [, verb = '', name] = /^\s*\/?(\S*)\s*(.*)/.exec(line) ?? [];
  const command = ['', 'start'].includes(verb)
    ? 'next'
    : ROOM_COMMANDS.find((each) => each === verb.replace('quit', 'end'));
  if (command) await terminal.model.room.run(command, name);
  else terminal.screen.note(help);
}
