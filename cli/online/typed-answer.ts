import { printable } from '../../src/base/text.js';
import { dim } from '../style.js';
import type { Terminal } from './terminal.js';

/** A second slash, as in the IPA `/kæt/`, makes a line an answer. */
const LIKE_COMMAND = /^\/[^/]*$/;

/**
 * The answer in a line that is none of the prompt's commands. If a person has mistyped a command, it tells them and
 * returns nothing. A script's line is always taken as it stands.
 */
export function answerIn(terminal: Terminal, line: string): string | undefined {
  if (terminal.json || !terminal.screen.isLive) return line;
  const text = line.trim();
  if (!LIKE_COMMAND.test(text)) return text.startsWith('//') ? text.slice(1) : line;
  terminal.note(dim(printable(`    ${text} is no command here. To answer with it, type /${text}`)));
  return undefined;
}
