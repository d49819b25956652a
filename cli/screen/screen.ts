import type { Interface } from 'node:readline';
import type { FullScreenView } from './full-screen.js';

const LINES_AHEAD = 1000;

export interface Prompt {
  text: string;
  isSecret?: boolean;
  /** A line above the prompt, and the keys that it offers: on an empty line, each is a whole line by itself. */
  shortcuts?: { hint: string; keys: string[] };
}

/** Lines in, text out. This one suits pipes; `TerminalScreen` adds what needs a terminal. */
export class Screen {
  /** Whether somebody is watching and typing, as opposed to a script whose lines wait their turn. */
  readonly isLive: boolean = false;
  /** Called when `takeLine` may have something new. */
  onInput: () => void = () => {};
  /** Lines that show whatever else is on the screen, above the status or below a full-screen view. */
  banner: () => string[] = () => [];
  protected readonly reader: Interface;
  protected lines: string[] = [];
  protected hasEnded = false;
  readonly #showsPrompts: boolean;
  #shown: Prompt | undefined;

  constructor(reader: Interface, showsPrompts: boolean) {
    this.reader = reader;
    this.#showsPrompts = showsPrompts;
    reader.on('line', (line) => {
      // An endless input, such as that of `yes`, waits in its pipe.
      if (this.lines.push(line) > LINES_AHEAD) reader.pause();
      this.onInput();
    });
    reader.on('close', () => {
      this.hasEnded = true;
      this.onInput();
    });
  }

  /** Whether the input has ended and all its lines were taken. */
  get isSpent(): boolean {
    return this.hasEnded && this.lines.length === 0;
  }

  /** The next line; `null` when there will be no more; `undefined` when there is none yet. */
  takeLine(): string | null | undefined {
    if (this.lines.length === 0 && !this.hasEnded) this.reader.resume();
    return this.lines.shift() ?? (this.hasEnded ? null : undefined);
  }

  async ask(prompt: Prompt): Promise<string | null> {
    this.prompt(prompt);
    for (;;) {
      const line = this.takeLine();
      if (line !== undefined) {
        this.prompt(undefined);
        return line;
      }
      await new Promise<void>((resolve) => {
        this.onInput = resolve;
      });
    }
  }

  prompt(prompt: Prompt | undefined): void {
    if (prompt && prompt.text !== this.#shown?.text && this.#showsPrompts) this.note(prompt.text.trimEnd());
    this.#shown = prompt;
  }

  /** Lines that stay above the prompt and keep themselves up to date. */
  status(_render: (() => string[]) | undefined): void {}

  /** Gives the window and the keys to a full-screen view, or takes them back. What is printed meanwhile waits. */
  fullScreen(_view: FullScreenView | undefined): void {}

  /** Brings a full-screen view up to date now, rather than in a moment. */
  repaint(): void {}

  /** Forgets what was typed for a prompt that has gone. */
  discardTyping(): void {}

  /** Takes the unfinished line off the screen. Returns the way to put it back. */
  setTypingAside(): () => void {
    return () => {};
  }

  /** Calls for the attention of someone who is looking elsewhere. */
  ring(_text: string): void {}

  /** Writes a result, to standard output. */
  print(text: string): void {
    this.write(process.stdout, `${text}\n`);
  }

  /** Writes a prompt or a remark, to standard error. */
  note(text: string): void {
    this.write(process.stderr, `${text}\n`);
  }

  close(): void {
    this.reader.close();
    // An open pipe would keep the process alive.
    process.stdin.destroy();
  }

  protected write(stream: NodeJS.WriteStream, text: string): void {
    stream.write(text);
  }
}
