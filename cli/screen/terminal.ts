import { clearScreenDown, createInterface, cursorTo, type Key, moveCursor } from 'node:readline';
import { Writable } from 'node:stream';
import { type Prompt, Screen } from './screen.js';

const REFRESH_MS = 100;
const terminal = process.stderr;

/** Where readline echoes: the terminal, except while a password is typed. */
class Echo extends Writable {
  isMuted = false;

  get columns(): number {
    return terminal.columns;
  }

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    if (!this.isMuted) terminal.write(chunk);
    done();
  }
}

/**
 * Keeps the status and the prompt at the bottom while text scrolls by above. They are drawn as one
 * readline prompt of several lines, so editing, wrapping and wide characters are readline's work.
 */
export class TerminalScreen extends Screen {
  override readonly isLive = true;
  readonly #echo: Echo;
  readonly #refreshing = setInterval(() => this.#refresh(), REFRESH_MS);
  #prompt: Prompt | undefined;
  #status: (() => string[]) | undefined;
  #drawn: string | undefined;

  constructor() {
    const echo = new Echo();
    super(createInterface({ input: process.stdin, output: echo, terminal: true, prompt: '' }), true);
    this.#echo = echo;
    this.reader.on('history', (history: string[]) => {
      if (this.#prompt?.isSecret) history.length = 0;
    });
    this.reader.prependListener('line', () => {
      if (echo.isMuted) terminal.write('\n');
      echo.isMuted = false;
      this.#prompt = undefined;
      this.#drawn = undefined;
      this.reader.setPrompt('');
    });
    this.reader.prependListener('close', () => {
      clearInterval(this.#refreshing);
      process.stdin.off('keypress', this.#beforeKey);
      terminal.off('resize', this.#resized);
      this.#erase();
    });
    this.reader.on('SIGINT', () => process.emit('SIGINT'));
    this.reader.on('SIGCONT', () => this.reader.prompt(true));
    process.stdin.prependListener('keypress', this.#beforeKey);
    terminal.on('resize', this.#resized);
  }

  override prompt(prompt: Prompt | undefined): void {
    this.#prompt = prompt;
    this.#refresh();
  }

  override status(render: (() => string[]) | undefined): void {
    this.#status = render;
    this.#refresh();
  }

  override discardTyping(): void {
    this.lines = [];
    if (this.hasEnded) return;
    this.reader.write(null, { ctrl: true, name: 'e' });
    this.reader.write(null, { ctrl: true, name: 'u' });
  }

  protected override write(stream: NodeJS.WriteStream, text: string): void {
    const rows = this.hasEnded ? 0 : this.#erase();
    stream.write(text);
    if (this.hasEnded) return;
    // Readline redraws by first moving up over the rows that it drew last time.
    terminal.write('\n'.repeat(rows));
    this.#drawn = undefined;
    this.#refresh();
  }

  /** The entered line stays on the screen, with its prompt but without the status. */
  readonly #beforeKey = (_text: string, key: Key) => {
    if (key.name === 'return' || key.name === 'enter') this.#draw(this.#prompt?.text ?? '');
  };

  readonly #resized = () => this.#echo.emit('resize');

  #refresh(): void {
    this.#draw([...(this.#status?.() ?? []), this.#prompt?.text ?? ''].join('\n'));
  }

  #draw(text: string): void {
    if (this.hasEnded || text === this.#drawn) return;
    this.#drawn = text;
    this.#echo.isMuted = this.#prompt?.isSecret === true;
    if (this.#echo.isMuted) {
      this.#erase();
      terminal.write(text);
    }
    this.reader.setPrompt(text);
    this.reader.prompt(true);
  }

  /** Returns how many rows the cursor went up. */
  #erase(): number {
    const rows = this.#echo.isMuted ? 0 : this.reader.getCursorPos().rows;
    moveCursor(terminal, 0, -rows);
    cursorTo(terminal, 0);
    clearScreenDown(terminal);
    return rows;
  }
}
