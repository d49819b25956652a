import { constants } from 'node:os';
import { createInterface } from 'node:readline';
import { Screen } from './screen.js';
import { TerminalScreen } from './terminal.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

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
  for (const signal of SIGNALS) process.on(signal, () => process.exit(128 + constants.signals[signal]));
  try {
    return await work(screen);
  } finally {
    process.off('exit', close);
    close();
  }
}
