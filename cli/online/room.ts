import { printable } from '../../src/base/text.js';
import { QuizzleError, type Request, type RoomSummary, type RoomView } from '../../src/index.js';
import { MAX_ANSWER_LENGTH } from '../../src/protocol/messages.js';
import { ROOM_COMMANDS } from '../../src/protocol/rooms.js';
import { isRefusal } from '../failure.js';
import { dim, red } from '../style.js';
import { hostStatusView, sceneView } from '../views/room.js';
import type { Happening } from './inbox.js';
import { countdownFrom } from './invitations.js';
import { type Seat, show } from './seat.js';

const HOST_HELP = `Enter starts and moves on. Also: ${ROOM_COMMANDS.slice(1).join(', ').replace('remove', 'remove NAME')}.`;

/** Until the room ends. If the input does first, the room runs on by its clock. */
export async function hostRoom(seat: Seat): Promise<RoomSummary> {
  const { client, screen, json } = seat;
  const stage = new Stage(seat);
  if (!json) screen.note(dim(HOST_HELP));
  for (;;) {
    const next = await stage.next(stage.view ? '› ' : undefined);
    if (next.event === 'room' && next.phase === 'ended') {
      if (!next.host?.summary) throw new QuizzleError('refused', 'That room is not yours.');
      return next.host.summary;
    }
    if (next.event === 'room' && !next.host) {
      await client.request('leaveRoom');
      throw new QuizzleError('refused', 'That room is not yours. `wordquizzle join` plays in it.');
    }
    if (next.event !== 'line') continue;
    const control = controlIn(next.text);
    if (control) await stage.send(client.request('runRoom', control));
    else screen.note(HOST_HELP);
  }
}

/** What a host has typed. */
export function controlIn(line: string): Request<'runRoom'> | undefined {
  const [, verb = '', name] = /^\s*\/?(\S*)\s*(.*)/.exec(line) ?? [];
  const command = ['', 'start'].includes(verb)
    ? 'next'
    : ROOM_COMMANDS.find((each) => each === verb.replace('quit', 'end'));
  return command && { command, name };
}

export async function playInRoom(seat: Seat): Promise<void> {
  const { client, screen, json } = seat;
  const stage = new Stage(seat);
  let answered = -1;
  for (;;) {
    const { view } = stage;
    const isAsked =
      view?.phase === 'question' && !view.paused && view.you?.answer === undefined && view.index !== answered;
    const waiting = screen.isLive ? dim('/quit leaves. ') : undefined;
    const next = await stage.next(isAsked ? '› ' : waiting);
    if (next.event === 'room' && next.phase === 'ended') return;
    if (next.event !== 'line') continue;
    if (!json && next.text.trim() === '/quit') return void (await client.request('leaveRoom'));
    if (!isAsked) continue;
    const typed = next.text.slice(0, MAX_ANSWER_LENGTH);
    const picked = /^\s*[1-4]\s*$/.test(typed) ? view.choices?.[Number(typed) - 1] : undefined;
    if (await stage.send(client.request('answerInRoom', { index: view.index, text: picked ?? typed })))
      answered = view.index;
  }
}

/** Shows a room's views as they come, to its host or to a player. */
class Stage {
  view: RoomView | undefined;
  readonly #seat: Seat;
  #names: string[] = [];
  #hasInput = true;

  constructor(seat: Seat) {
    this.#seat = seat;
  }

  async next(prompt: string | undefined): Promise<Happening> {
    const next = await this.#seat.inbox.next({ prompt: this.#hasInput ? prompt : undefined });
    if (next.event === 'endOfInput') this.#hasInput = false;
    if (next.event === 'roomLeft') throw new QuizzleError('unknown-room', next.message);
    if (next.event === 'room') this.#show(next);
    return next;
  }

  /** Returns whether it was taken. */
  send(request: Promise<unknown>): Promise<boolean> {
    return request.then(
      () => true,
      (error) => {
        if (!isRefusal(error, this.#seat.client)) throw error;
        this.#seat.screen.note(red(printable(error.message)));
        return false;
      },
    );
  }

  #show(view: RoomView): void {
    const { screen } = this.#seat;
    const isNewScene = view.phase !== this.view?.phase || view.index !== this.view.index;
    this.view = view;
    this.#names = view.host?.names ?? this.#names;
    // What was typed for one word must not answer the next.
    if (isNewScene && !view.host) screen.discardTyping();
    show(this.#seat, view, isNewScene ? sceneView(view) : undefined);
    const countdown = countdownFrom(view.remainingMs, view.totalMs);
    const clock = () => (view.paused ? ['Paused.'] : view.word === undefined ? [] : [countdown()]);
    screen.status(
      view.phase === 'ended' ? undefined : () => ['', ...clock(), ...hostStatusView(view, this.#names)],
    );
  }
}
