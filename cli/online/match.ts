import { isMatchEnd, loadGames, type MatchEnd, type MatchModel } from '../../src/client/model/match.js';
import { Replay } from '../../src/client/model/replay.js';
import { QuizzleError } from '../../src/index.js';
import { isRefusal } from '../failure.js';
import { dim } from '../style.js';
import { earlierEndView, endView } from '../views/report.js';
import { BoardDisplay } from './board-display.js';
import type { Display } from './display.js';
import { DuelDisplay } from './duel-display.js';
import type { Terminal } from './terminal.js';
import { answerIn } from './typed-answer.js';

const COMMAND = /^\s*\/(pause|resume|share|end|quit)\s*$/;
/** A replay cuts a player's thinking short after this long. */
const LONGEST_WAIT_MS = 2000;
const FRAME_MS = 25;

/**
 * Shows a match that was accepted or is watched, from its start to its report. Throws if it is called off.
 * Returns whether it has ended: after `/quit` the report comes whenever the others finish.
 */
export async function followMatch(terminal: Terminal, id: string): Promise<boolean> {
  const { client, model, screen } = terminal;
  // Someone who interrupts the program has left; the other player need not wait for their return.
  const resignOnExit = () => void client.request('resign', { match: id }).catch(() => {});
  if (model.match?.role !== 'spectator') process.on('exit', resignOnExit);
  try {
    screen.status(() => [dim('Drawing the words…')]);
    // A connection that was down may have missed all but the end.
    while (model.match?.id !== id && !model.notices.reportOf(id)) {
      showEarlierReports(terminal);
      await terminal.next();
    }
    const { match } = model;
    if (match?.id === id)
      await withDisplay(terminal, match, (display) => readInput(terminal, match, display));
    const report = model.notices.reportOf(id);
    if (report) {
      model.notices.dismissReport(report);
      showEnd(terminal, report.end);
    } else if (match?.role === 'player')
      terminal.note('You left the match, which counts as resigning. You keep your points.');
    return report?.end.event === 'matchEnded';
  } finally {
    process.off('exit', resignOnExit);
    screen.status(undefined);
    screen.discardTyping();
  }
}

export async function watch(terminal: Terminal, code: string): Promise<void> {
  const { match } = await terminal.client.request('watch', { code });
  await terminal.waitUntil(() => terminal.model.match?.id === match);
  await followMatch(terminal, match);
}

/** In a terminal a replay takes its time; elsewhere it comes at once. */
export async function replay(terminal: Terminal, id: string, speed = 1): Promise<void> {
  const { client, model, screen } = terminal;
  const [{ events }] = await Promise.all([client.request('replay', { match: id }), loadGames()]);
  if (terminal.json) {
    for (const event of events) terminal.show(event);
    return;
  }
  const playback = new Replay(client.request.bind(client), events);
  await withDisplay(terminal, playback.match, async () => {
    playback.seek(screen.isLive ? playback.fromMs : playback.toMs);
    while (!playback.hasEnded && !model.invitations.urgent) {
      const before = performance.now();
      const line = await terminal.next('› ', FRAME_MS);
      if (line === null || COMMAND.exec(line ?? '')?.[1] === 'quit') return;
      playback.advance((performance.now() - before) * speed, LONGEST_WAIT_MS);
    }
  });
  if (playback.hasEnded) showEnd(terminal, playback.end);
}

/** The ends of matches that the player has left, or that a friend has played later. */
export function showEarlierReports(terminal: Terminal): void {
  const { notices } = terminal.model;
  for (const report of notices.reports) {
    terminal.show(report.end, earlierEndView(report.end, terminal.prefix));
    notices.dismissReport(report);
  }
}

function showEnd(terminal: Terminal, end: MatchEnd): void {
  terminal.show(end, end.event === 'matchCalledOff' ? undefined : endView(end, terminal.prefix));
  if (end.event === 'matchCalledOff')
    throw new QuizzleError(end.code, end.reason, end.params, `The match is off. ${end.message}`);
}

async function withDisplay(terminal: Terminal, match: MatchModel, run: (display: Display) => Promise<void>) {
  const { board } = match.mode;
  const display = board ? new BoardDisplay(terminal, match, board) : new DuelDisplay(terminal, match);
  const stopDrawing = match.subscribe((event) => {
    if (event && !isMatchEnd(event)) terminal.show(event, terminal.json ? undefined : display.draw(event));
  });
  try {
    await run(display);
  } finally {
    stopDrawing();
    terminal.screen.prompt(undefined);
    await display.close();
  }
}

/** Until the match ends or the viewer leaves it. */
async function readInput(terminal: Terminal, match: MatchModel, display: Display): Promise<void> {
  const { model, screen, json } = terminal;
  const isPlayer = match.role === 'player';
  let hasInput = true;
  while (model.match === match) {
    if (!isPlayer && model.invitations.urgent) return model.leaveMatch();
    const prompt = isPlayer ? display.prompt : screen.isLive ? '› ' : undefined;
    const line = await terminal.next(hasInput ? prompt : undefined);
    if (line === undefined) continue;
    // In a duel under --json, every line is an answer.
    const command = json && !match.hasBoard ? undefined : COMMAND.exec(line ?? '')?.[1];
    if (line === null || command === 'quit') {
      // A player stays for the report if the input has ended, or if their resigning ends a game on a board.
      const stays = line === null || (match.hasBoard && !(screen.isLive && hasSeveralRivals(match)));
      if (!isPlayer || !stays) return model.leaveMatch();
      hasInput = false;
      if (match.hasBoard || match.question) await match.resign();
    } else if (isPlayer || command === 'end') {
      const typed = command || match.hasBoard ? line : answerIn(terminal, line);
      if (typed === undefined) continue;
      const sent = sendLine(terminal, match, display, typed, command);
      // A person's board must not stand still for a reply. If the connection is gone, `next` throws.
      if (screen.isLive && match.hasBoard) sent.catch(() => {});
      else await sent;
    }
  }
}

/** A refusal is shown, and the match goes on. */
async function sendLine(
  terminal: Terminal,
  match: MatchModel,
  display: Display,
  line: string,
  command?: string,
) {
  try {
    if (command === undefined) await display.submit(line);
    else if (command === 'end') await terminal.model.room.run(command);
    else if (command !== 'share') await match.pause(command === 'pause');
    else {
      const shared = await match.share();
      if (!shared) return;
      terminal.show({ event: 'shared', ...shared });
      display.tell(`wordquizzle watch ${shared.code}, or ${shared.link}`, ['cyanBright']);
    }
  } catch (error) {
    if (!isRefusal(error, terminal.client)) throw error;
    terminal.show({ event: 'refused', ...error.toJSON() });
    display.tell(error.message, ['redBright']);
  }
}

function hasSeveralRivals({ mirror: { sight }, mode }: MatchModel): boolean {
  const players = (sight && mode.board?.caption(sight).players) ?? [];
  return players.filter(({ isOut }, seat) => !isOut && seat !== sight?.seat).length > 1;
}
