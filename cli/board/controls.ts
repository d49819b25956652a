import type { Key as Keypress } from 'node:readline';
import type { Key, Turn } from '../../src/games/board-mode.js';
import { MAX_ANSWER_LENGTH } from '../../src/protocol/messages.js';

const WASD: Record<string, Key | undefined> = { w: 'up', a: 'left', s: 'down', d: 'right' };
const STEPS: Record<string, number | undefined> = { left: -1, up: -1, right: 1, down: 1 };
const segmenter = new Intl.Segmenter();

/** What a player can do just now. */
export interface InputState {
  keys?: Partial<Record<Key, string>>;
  turn?: Turn;
  /** The one to answer by typing. */
  word?: string;
  /** Whether they have a pause, or a wish for one, to take back. */
  canResume: boolean;
  isWatching: boolean;
}

/** Turns keys into the lines that a script would send. */
export class Controls {
  #typed = '';
  #picked: string | undefined;
  #turn: number | undefined;
  /** Resigning takes the key twice in a row. */
  isAboutToResign = false;

  pickedIn({ turn }: InputState): Turn['options'][number] | undefined {
    const options = turn?.options ?? [];
    return options.find(({ move }) => move === this.#picked) ?? options[options.length >> 1];
  }

  inputFor(state: InputState): { prompt: string; typed: string } | undefined {
    this.#follow(state);
    const typed = this.#typed;
    if (typed.startsWith('/')) return { prompt: '', typed };
    const picked = this.pickedIn(state);
    if (picked)
      return { prompt: `${picked.move} ${picked.word ?? '(Enter plays it)'}`, typed: typed.trimStart() };
    return state.word === undefined ? undefined : { prompt: state.word, typed };
  }

  press(text: string | undefined, key: Keypress, state: InputState): string | undefined {
    this.#follow(state);
    const { name = '', ctrl, meta } = key;
    const wasAboutToResign = this.isAboutToResign;
    this.isAboutToResign = false;
    if (ctrl && name === 'r') {
      if (wasAboutToResign || state.isWatching) return '/quit';
      this.isAboutToResign = true;
    } else if (ctrl && name === 'p') return state.canResume ? '/resume' : '/pause';
    else if (ctrl && name === 's') return '/share';
    else if ((ctrl && name === 'u') || name === 'escape') this.#typed = '';
    else if (name === 'backspace')
      this.#typed = this.#typed.slice(
        0,
        segmenter.segment(this.#typed).containing(this.#typed.length - 1)?.index,
      );
    else if (name === 'return' || name === 'enter') return this.#entered(state);
    else if (name in STEPS) return this.#steered(name as Key, state);
    else if (text !== undefined && !ctrl && !meta && !/\p{Cc}/u.test(text)) return this.#wrote(text, state);
    return undefined;
  }

  /** What was typed for one turn must not answer the next. */
  #follow({ turn }: InputState): void {
    if (turn?.index !== this.#turn && !this.#typed.startsWith('/')) this.#typed = '';
    this.#turn = turn?.index;
  }

  #wrote(text: string, state: InputState): string | undefined {
    const { turn, word = this.pickedIn(state)?.word, isWatching } = state;
    if (this.#typed === '' && text !== '/') {
      if (isWatching) return text === 'q' ? '/quit' : undefined;
      if (turn?.options.some(({ move }) => move === text)) {
        this.#picked = text;
        return undefined;
      }
      if (text === ' ' && !turn) return state.keys?.space;
      if (word === undefined) {
        const key = WASD[text.toLowerCase()];
        return text === ' ' ? this.#entered(state) : key && this.#steered(key, state);
      }
    }
    this.#typed = (this.#typed + text).slice(0, MAX_ANSWER_LENGTH);
    return undefined;
  }

  #steered(key: Key, state: InputState): string | undefined {
    const picked = this.pickedIn(state);
    const options = state.turn?.options ?? [];
    if (!picked) return state.keys?.[key];
    this.#picked = (options[options.indexOf(picked) + (STEPS[key] ?? 0)] ?? picked).move;
    return undefined;
  }

  #entered(state: InputState): string | undefined {
    const typed = this.#typed.trim();
    const picked = this.pickedIn(state);
    this.#typed = '';
    if (typed.startsWith('/')) return typed;
    // A stray Enter does not cost a turn.
    if (picked) return typed || picked.word === undefined ? `${picked.move} ${typed}` : undefined;
    return state.word === undefined ? undefined : `answer ${typed}`;
  }
}
