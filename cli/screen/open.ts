import { createInterface } from 'node:readline';
import { exitOnInterrupt } from '../interrupts.js';
import { Screen } from './screen.js';
import { TerminalScreen } from './terminal.js';

/** Lends `work` the screen, and gives the terminal back as it was, however the process ends. */
export async function withScreen<T>(
  { prompts }: { prompts: boolean },
  work: (screen: Screen) => Promise<T>,
): Promise<T> {
  const screen =
    prompts && process.stdin.isTTY && process.stderr.isTTY
      ? new TerminalScreen()
      : new Screen(createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY }), prompts);
  const close = () => screen.close();
  process.on('exit', close);
  exitOnInterrupt();
  try {
    return await work(screen);
  } finally {
    process.off('exit', close);
    close();
  }
}
