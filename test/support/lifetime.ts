import { onTestFinished, TestRunner } from 'vitest';

const afterFile = [];

/** Runs `undo` when the current test ends, or, if called from a `beforeAll`, when the file's last test has. */
export function cleanUp(undo) {
  if (TestRunner.getCurrentTest()) onTestFinished(async () => void (await undo()));
  else afterFile.push(undo);
}

export async function cleanUpFile() {
  for (const undo of afterFile.splice(0).reverse()) await undo();
}
