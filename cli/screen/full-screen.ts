import type { Key } from 'node:readline';

/** The alternate screen, without a cursor or wrapping. */
const ENTER = '\u001b[?1049h\u001b[?25l\u001b[?7l';
const LEAVE = '\u001b[?7h\u001b[?25h\u001b[?1049l';
const CLEAR = '\u001b[2J';
const CLEAR_ROW = '\u001b[2K';
/** In a window with no row to spare, a new banner covers the last one for this long. */
const COVER_MS = 5000;
const { stderr: terminal } = process;

/** Something that takes the whole window, and every key. */
export interface FullScreenView {
  paint(columns: number, rows: number): string[];
  /** Returns the line of input that the key completes, if any. */
  press(text: string | undefined, key: Key): string | undefined;
}

/** Shows a full-screen view in front of the text that scrolls, which is still there afterwards. */
export class FullScreen {
  #painted: string[] = [];
  readonly #banner: () => string[];
  #latestBanner: { text: string | undefined; since: number };

  constructor(
    readonly view: FullScreenView,
    banner: () => string[],
  ) {
    this.#banner = banner;
    this.#latestBanner = { text: banner()[0], since: -COVER_MS };
  }

  open(): void {
    terminal.write(ENTER);
    this.paintAfresh();
  }

  paintAfresh(): void {
    this.#painted = [];
    terminal.write(CLEAR);
    this.paint();
  }

  /** Only the rows that have changed, over the old ones and in one write, so that nothing flickers. */
  paint(): void {
    const height = terminal.rows || 24;
    const rows = this.view.paint(terminal.columns || 80, height);
    const [text] = this.#banner();
    if (text !== this.#latestBanner.text) this.#latestBanner = { text, since: performance.now() };
    if (rows.length < height) rows.push(CLEAR_ROW + (text ?? ''));
    else if (text && performance.now() < this.#latestBanner.since + COVER_MS)
      rows[height - 1] = CLEAR_ROW + text;
    const changed = rows
      .map((row, at) => (row === this.#painted[at] ? '' : `\u001b[${at + 1}H${row}`))
      .join('');
    this.#painted = rows;
    if (changed) terminal.write(changed);
  }

  close(): void {
    terminal.write(LEAVE);
  }
}
