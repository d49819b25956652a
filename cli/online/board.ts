import type { Reply } from '../../src/index.js';
import { MAX_ANSWER_LENGTH, type Marked } from '../../src/protocol/messages.js';
import type { BoardDisplay } from './board-display.js';
import { type Ending, isEnding } from './ending.js';
import { about } from './inbox.js';
import { attempt, commandIn, obey, resign, type Sitting } from './match-commands.js';

type BoardSitting = Sitting & { display: BoardDisplay };

/** Each line is a move, be it a script's or made from keys. Returns nothing if the player leaves before the end. */
export async function playBoard(sitting: BoardSitting): Promise<Ending | undefined> {
  const { seat, match, display } = sitting;
  const { screen, inbox } = seat;
  const mover = new Mover(sitting);
  let hasInput = true;

  for (;;) {
    const prompt = hasInput && (screen.isLive || mover.isAwaited) ? '› ' : undefined;
    const next = await inbox.next({ prompt, wanted: about(match) });
    if (isEnding(next)) return next;
    if (next.event === 'endOfInput') {
      hasInput = false;
      await resign(sitting);
    } else if (next.event === 'line') {
      const command = commandIn(next.text);
      if (command === 'quit') {
        await resign(sitting);
        if (display.hasSeveralRivals && screen.isLive) return undefined;
        hasInput = false;
        continue;
      }
      const done = command ? obey(sitting, command) : mover.send(next.text);
      // A person's board must not stand still for a reply. If the connection is gone, the inbox says so.
      if (screen.isLive) done.catch(() => {});
      else await done;
    } else if (next.event !== 'aborted') display.show(next);
  }
}

/** Sends "up", "4", "4 dog" and "answer dog". */
class Mover {
  readonly #sitting: BoardSitting;
  /** A reply can come before the event that moves the match on. */
  #playedTurn: number | undefined;
  #nextWord = 0;

  constructor(sitting: BoardSitting) {
    this.#sitting = sitting;
  }

  /** In a game of turns, a script's lines wait for theirs. */
  get isAwaited(): boolean {
    const { chances, mirror } = this.#sitting.display;
    if (!mirror.sight || mirror.pause?.state === 'resuming') return false;
    const isTheirTurn = chances.turn !== undefined && chances.turn.index !== this.#playedTurn;
    return chances.keys !== undefined || mirror.isPaused || isTheirTurn;
  }

  async send(line: string): Promise<void> {
    const { seat, match, display } = this.#sitting;
    const { turn, keys, word } = display.chances;
    const [, move, rest = ''] = /^\s*(\S+)\s*(.*)/s.exec(line) ?? [];
    const text = rest.slice(0, MAX_ANSWER_LENGTH);
    if (move === undefined) return;
    let reply: Reply<'move'> | undefined;
    if (move === 'answer' && keys) {
      const index = Math.max(display.mirror.question?.index ?? 0, this.#nextWord);
      reply = await attempt(this.#sitting, seat.client.request('answer', { match, index, text }));
      if (reply) this.#nextWord = index + 1;
    } else {
      // Keys that were pressed while the connection was down would all arrive at once, and too late.
      if (keys && seat.screen.isLive && (!display.isConnected || display.mirror.isPaused)) return;
      reply = await attempt(
        this.#sitting,
        seat.client.request('move', { match, move, index: turn?.index, text: text || undefined }),
      );
      if (reply) this.#playedTurn = turn?.index;
    }
    const asked = turn?.options.find((option) => option.move === move)?.word ?? word;
    if (reply?.verdict) display.show({ event: 'verdict', ...(reply as Marked) }, asked);
  }
}
