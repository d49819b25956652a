import { printable } from '../../src/base/text.js';
import type { MatchEvent, MatchModel } from '../../src/client/model/match.js';
import { unlessRefused } from '../../src/client/refusals.js';
import type { Ink } from '../../src/games/terminal.js';
import { dim, styled } from '../style.js';
import {
  countdownView,
  duelHelpView,
  matchStartView,
  pauseView,
  questionView,
  revealView,
  standingView,
} from '../views/match.js';
import { verdictView } from '../views/verdict.js';
import type { Display } from './display.js';
import type { Terminal } from './terminal.js';

/** A match without a board: words that scroll by, over a clock and everyone's progress. */
export class DuelDisplay implements Display {
  readonly #terminal: Terminal;
  readonly #match: MatchModel;

  constructor(terminal: Terminal, match: MatchModel) {
    const { started } = match;
    this.#terminal = terminal;
    this.#match = match;
    terminal.screen.discardTyping();
    terminal.screen.status(() => [
      '',
      [countdownView(match.remainingMs, started.seconds * 1000), pauseView(match, '/pause', '/resume')]
        .filter(Boolean)
        .join('  '),
      ...match.standings.map((each) => standingView(each, started.words)),
    ]);
    terminal.show(started, `${matchStartView(started)}\n${duelHelpView(match)}\n`);
  }

  get prompt(): string | undefined {
    const { question, started, mirror, pauseState } = this.#match;
    // A person may type a command at any time.
    const { isLive } = this.#terminal.screen;
    if (mirror.isPaused) return isLive || pauseState === 'paused' ? '› ' : undefined;
    if (question) return questionView(question, started.words);
    return isLive ? dim('Waiting for the other player… ') : undefined;
  }

  draw(event: MatchEvent): string | undefined {
    const { started, role, lastVerdict } = this.#match;
    const { words, players } = started;
    if (event.event === 'progress' && !this.#terminal.screen.isLive)
      this.#terminal.note(standingView(event, words));
    if (event.event === 'reveal') return revealView(event, players, words);
    if (event.event !== 'verdict') return undefined;
    const { index = 0, word = '', typed = '' } = lastVerdict ?? {};
    if (role !== 'replay')
      return (
        verdictView(event, typed) + this.#terminal.appeals.offer(event, { deck: started.deck, word, typed })
      );
    return `${questionView({ index, word }, words)}${printable(typed)}\n${verdictView(event, typed)}`;
  }

  async submit(line: string): Promise<void> {
    const match = this.#match;
    // It is refused if a pause reaches the server first. The word then stays open.
    if (match.question && !match.mirror.isPaused) await unlessRefused('refused', match.answer(line));
  }

  tell(text: string, ink: Ink): void {
    this.#terminal.note(styled([...ink])(printable(text)));
  }

  async close(): Promise<void> {
    this.#terminal.screen.status(undefined);
  }
}
