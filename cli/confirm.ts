/** Asks a yes-or-no question. With no terminal to ask on, the command that was given stands. */
export async function confirmed(question: string): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return true;
  const { createInterface } = await import('node:readline');
  const lines = createInterface({ input: process.stdin, terminal: false });
  process.stderr.write(`${question} (y/n) `);
  const { value = '' } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return /^\s*y(?:es)?\s*$/i.test(value);
}
