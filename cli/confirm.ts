import { printable } from '../src/base/text.js';
import { QuizzleError } from '../src/protocol/errors.js';

/**
 * Asks a yes-or-no question. Any answer but yes fails the command, so that what follows it in a shell does not run.
 * With no terminal to ask on, the command that was given stands.
 */
export async function confirm(
  question: string,
  refusal = new QuizzleError('refused', 'nothing-changed'),
): Promise<void> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return;
  const { createInterface } = await import('node:readline');
  const lines = createInterface({ input: process.stdin, terminal: false });
  process.stderr.write(`${printable(question)} (y/n) `);
  const { value = '' } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (!/^\s*y(?:es)?\s*$/i.test(value)) throw refusal;
}
