import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Makes a signal end the process through `exit`, so that its listeners can clean up. The signal's default skips them. */
export function exitOnInterrupt(): void {
  for (const signal of SIGNALS) process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

/**
 * Keeps a signal from ending a command that could not then say whether it took effect. The command calls the returned
 * function wherever it can still stop with nothing changed.
 */
export function deferInterrupts(outcome: string): () => void {
  let isInterrupted = false;
  for (const signal of SIGNALS)
    process.on(signal, () => {
      isInterrupted = true;
      console.error('Stopping, unless it is too late for that.');
    });
  return () => {
    if (isInterrupted) throw new Error(`${outcome}: the command was interrupted.`);
  };
}
