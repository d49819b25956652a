import { MAX_ANSWER_LENGTH, type Reply, type Request, type ServerEvent } from '../../protocol/messages.js';
import type { RoomCommand } from '../../protocol/rooms.js';
import type { Timers } from '../../protocol/timers.js';
import type { SendRequest } from '../client.js';

/** The room that the player hosts or plays in. Its first view says whether it holds a quiz or games. */
export class RoomModel {
  /** The code and the link with which others come in. */
  address: Reply<'joinRoom'> | undefined;
  quiz: ServerEvent<'room'> | undefined;
  games: ServerEvent<'gameRoom'> | undefined;
  /** For the host of a quiz: who is in it, and who has left after playing. A view has them only on a change. */
  names: string[] = [];
  left: string[] = [];
  /** When the quiz moves on, on the clock of `performance.now`. */
  endsAt = 0;
  /** Why the server took the player out of their last room. */
  removal: ServerEvent<'roomLeft'> | undefined;
  readonly #request: SendRequest;
  readonly #changed: () => void;
  /** The reply to an answer comes before the view that shows it. */
  #answeredIndex: number | undefined;

  constructor(request: SendRequest, changed: () => void) {
    this.#request = request;
    this.#changed = changed;
  }

  /** Whether the quiz's word waits for this player's answer, even if it is paused. */
  get isAsked(): boolean {
    const { phase, you, index } = this.quiz ?? {};
    return phase === 'question' && !!you && you.answer === undefined && index !== this.#answeredIndex;
  }

  take(event: ServerEvent): void {
    if (event.event === 'room') {
      this.quiz = event;
      this.names = event.host?.names ?? this.names;
      this.left = event.host?.left ?? this.left;
      this.endsAt = performance.now() + event.remainingMs;
    } else if (event.event === 'gameRoom') this.games = event;
    else if (event.event === 'roomLeft') {
      this.#clear();
      this.removal = event;
    }
  }

  /** Corrects the countdown to the server's `timer`, as it stood at the local time `at`. */
  setTimer(timer: Timers['quiz'], at: number): void {
    if (timer && timer.phase === this.quiz?.phase && timer.index === this.quiz.index)
      this.endsAt = at + timer.remainingMs;
  }

  async open(request: Request<'openRoom'>): Promise<Reply<'openRoom'>> {
    return this.enter(await this.#request('openRoom', request));
  }

  /** A host, or a player who returns, needs no nickname. */
  async join(code: string, nickname?: string): Promise<Reply<'joinRoom'>> {
    return this.enter(await this.#request('joinRoom', { code, nickname }));
  }

  async answer(typed: string): Promise<void> {
    const index = this.quiz?.index ?? 0;
    await this.#request('answerInRoom', { index, text: typed.slice(0, MAX_ANSWER_LENGTH) });
    this.#answeredIndex = index;
    this.#changed();
  }

  /** For the host. `name` is the player to `remove`. The command is for the word or game that is on show. */
  async run(command: RoomCommand, name?: string): Promise<void> {
    const { phase, index } = this.quiz ?? {};
    await this.#request('runRoom', { command, name, phase, index, match: this.games?.match });
  }

  async leave(): Promise<void> {
    // A room that has closed has let everyone go already.
    await this.#request('leaveRoom').catch(() => {});
    this.forget();
  }

  /** Stops showing the room, without a word to the server. */
  forget(): void {
    this.#clear();
    this.#changed();
  }

  /** For a room that was joined by a request of the caller's own. */
  enter(address: Reply<'joinRoom'>): Reply<'joinRoom'> {
    this.address = address;
    this.#changed();
    return address;
  }

  #clear(): void {
    this.address = this.quiz = this.games = this.removal = this.#answeredIndex = undefined;
    this.names = [];
    this.left = [];
  }
}
