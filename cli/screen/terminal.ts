import {
  clearScreenDown,
  createInterface,
  cursorTo,
  emitKeypressEvents,
  type Key,
  moveCursor,
} from 'node:readline';
import { PassThrough, Writable } from 'node:stream';
import { printable } from '../../src/base/text.js';
import { FullScreen, type FullScreenView } from './full-screen.js';
import { type Prompt, Screen } from './screen.js';

const REFRESH_MS = 100;
/** Nobody reads a new prompt and answers it in less time. */
const DOUBLE_PRESS_MS = 300;
const BELL = '\u0007';
/** OSC 9, which a terminal shows as a desktop notification or ignores. Text that starts with a digit would be a command. */
const notification = (text: string) => `\u001b]9;WordQuizzle: ${printable(text)}\u001b\\`;
const { stdin: keyboard, stderr: terminal } = process;

const isEnter = ({ name }: Key) => name === 'return' || name === 'enter';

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
  /** Keys typed ahead wait for their prompt, or a pasted password would be echoed. */
  #keys: [text: string | undefined, key: Key][] = [];
  /** When the latest key came, if it was Enter or a shortcut. At first that is the one which started the program. */
  #enteredAt: number | undefined = Number.NEGATIVE_INFINITY;
  #fullScreen: FullScreen | undefined;
  #heldBack: [stream: NodeJS.WriteStream, text: string][] = [];
  #repainting: NodeJS.Immediate | undefined;

  constructor() {
    const echo = new Echo();
    // Readline gets its keys from us, but still switches raw mode on and off.
    const input = Object.assign(new PassThrough(), {
      setRawMode: (raw: boolean) => keyboard.setRawMode(raw),
    });
    super(createInterface({ input, output: echo, terminal: true, prompt: '' }), true);
    this.#echo = echo;
    this.reader.on('history', (history: string[]) => {
      if (this.#prompt?.isSecret) history.length = 0;
    });
    this.reader.prependListener('line', () => {
      if (echo.isMuted) terminal.write('\n');
      this.#drawn = undefined;
      this.prompt(undefined);
    });
    this.reader.prependListener('close', () => {
      this.fullScreen(undefined);
      clearInterval(this.#refreshing);
      terminal.off('resize', this.#resized);
      this.#erase();
    });
    terminal.on('resize', this.#resized);
    emitKeypressEvents(keyboard);
    keyboard.on('keypress', (text, key) => this.#pressed(text, key));
    // An earlier question may have left it paused.
    keyboard.resume();
  }

  override prompt(prompt: Prompt | undefined): void {
    this.#prompt = prompt;
    this.#refresh();
    this.#typeWaitingKeys();
  }

  override status(render: (() => string[]) | undefined): void {
    this.#status = render;
    this.#refresh();
  }

  override fullScreen(view: FullScreenView | undefined): void {
    this.#fullScreen?.close();
    this.#fullScreen = undefined;
    for (const [stream, text] of this.#heldBack.splice(0)) this.write(stream, text);
    if (!view || this.hasEnded) return;
    this.discardTyping();
    this.status(undefined);
    this.prompt(undefined);
    this.#fullScreen = new FullScreen(view, () => this.banner());
    this.#fullScreen.open();
  }

  /** Once for a run of events or keys. */
  override repaint(): void {
    this.#repainting ??= setImmediate(() => {
      this.#repainting = undefined;
      this.#fullScreen?.paint();
    });
  }

  override discardTyping(): void {
    this.lines = [];
    this.#keys = [];
    if (this.hasEnded || this.#fullScreen) return;
    this.reader.write(null, { ctrl: true, name: 'e' });
    this.reader.write(null, { ctrl: true, name: 'u' });
  }

  override setTypingAside(): () => void {
    const { line } = this.reader;
    this.discardTyping();
    return () => {
      this.discardTyping();
      if (!this.hasEnded) this.reader.write(line);
    };
  }

  override ring(text: string): void {
    terminal.write(BELL + notification(text));
  }

  protected override write(stream: NodeJS.WriteStream, text: string): void {
    if (this.#fullScreen) this.#heldBack.push([stream, text]);
    else if (this.hasEnded) stream.write(text);
    else this.#repaintAround(() => stream.write(text));
  }

  #repaintAround(useTerminal: () => void): void {
    const rows = this.#erase();
    useTerminal();
    // Readline redraws by first moving up over the rows that it drew last time.
    terminal.write('\n'.repeat(rows));
    this.#drawn = undefined;
    this.#refresh();
  }

  #pressed(text: string | undefined, key: Key): void {
    const isStray = isEnter(key) && this.#isTooEarlyForEnter();
    this.#enteredAt = isEnter(key) ? performance.now() : undefined;
    if (key.ctrl && key.name === 'c') process.emit('SIGINT');
    else if (key.ctrl && key.name === 'z') this.#suspend();
    else if (isStray) return;
    else if (this.#fullScreen) {
      const line = this.#fullScreen.view.press(text, key);
      if (line !== undefined) this.lines.push(line);
      this.onInput();
      this.repaint();
    } else this.#keys.push([text, key]);
    this.#typeWaitingKeys();
  }

  /**
   * Enter alone skips a word or moves on. So one that follows another at once (a double press, a held key, the end of
   * CRLF), or before the next prompt shows, would act on something that nobody has seen.
   */
  #isTooEarlyForEnter(): boolean {
    if (this.#enteredAt === undefined) return false;
    return performance.now() - this.#enteredAt < DOUBLE_PRESS_MS || !(this.#prompt || this.#fullScreen);
  }

  /** Stops the whole job, as the terminal would. Readline stops this process alone, which hangs `npx`. */
  #suspend(): void {
    if (process.platform === 'win32' || this.hasEnded) return;
    const stop = () => {
      this.#fullScreen?.close();
      keyboard.setRawMode(false);
      process.kill(0, 'SIGTSTP');
      keyboard.setRawMode(true);
      this.#fullScreen?.open();
    };
    if (this.#fullScreen) stop();
    else this.#repaintAround(stop);
  }

  #typeWaitingKeys(): void {
    while (this.#prompt && !this.hasEnded) {
      const [text, key] = this.#keys.shift() ?? [];
      if (!key) return;
      // The entered line stays on the screen, with its prompt but without the status.
      const isShortcut = this.reader.line === '' && this.#prompt.shortcuts?.keys.includes(text ?? '');
      if (isShortcut || isEnter(key)) this.#draw(this.#prompt.text);
      this.reader.write(text, key);
      if (!isShortcut) continue;
      // A shortcut enters itself, so an Enter that is added out of habit is a second one.
      this.#enteredAt = performance.now();
      this.reader.write(null, { name: 'enter' });
    }
  }

  readonly #resized = () => (this.#fullScreen ? this.#fullScreen.paintAfresh() : this.#echo.emit('resize'));

  #refresh(): void {
    if (this.#fullScreen) this.repaint();
    else {
      const { text = '', shortcuts } = this.#prompt ?? {};
      const hint = shortcuts ? [shortcuts.hint] : [];
      this.#draw([...this.banner(), ...(this.#status?.() ?? []), ...hint, text].join('\n'));
    }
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
