import { DAY_MS, HOUR_MS } from '../../src/base/clock.js';
import { counted, printable } from '../../src/base/text.js';
import { modeTitle } from '../../src/games/titles.js';
import { inEnglish } from '../../src/i18n/messages.js';
import { dim } from '../style.js';

// Whatever comes from the server passes through `printable` in this folder, on its way to the terminal.

export function bar(share: number, width: number, full: string, empty: string): string {
  const filled = Math.round(Math.min(1, share) * width);
  return full.repeat(filled) + dim(empty.repeat(width - filled));
}

export function columns(numbers: number[], widths: number[]): string {
  return numbers.map((number, index) => String(number).padStart(widths[index] ?? 0)).join('');
}

/** The width of a column of these texts. One that is very long sticks out instead. */
export function widthOf(texts: string[], limit = 24): number {
  return Math.min(
    limit,
    texts.reduce((widest, text) => Math.max(widest, text.length), 0),
  );
}

export function list(texts: string[], limit = texts.length): string {
  return printable(texts.slice(0, limit).join(', ')) + (texts.length > limit ? dim(', …') : '');
}

/** A deck's or a class's name, as it is typed in a command. */
export function asArgument(name: string): string {
  return printable(/^[\p{L}\p{M}\p{N}_./:-]+$/u.test(name) ? name : `"${name}"`);
}

export function titleOf(mode: string): string {
  return inEnglish(modeTitle(mode));
}

export function direction(from: string, to: string): string {
  return printable(`${from} → ${to}`);
}

export function duration(ms: number): string {
  return ms >= DAY_MS ? counted(Math.round(ms / DAY_MS), 'day') : counted(Math.ceil(ms / HOUR_MS), 'hour');
}
