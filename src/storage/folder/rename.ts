import { renameSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../../base/failure.js';

// Windows refuses a rename while another program, such as a virus scanner, has the file or its target open.
const IN_USE = ['EPERM', 'EACCES', 'EBUSY'];
const TRIES = 20;

/** Throws the error unless another try may succeed. The pauses add up to about two seconds. */
function pauseAfter(error: unknown, tries: number): number {
  if (tries === TRIES || !IN_USE.includes(codeOf(error) as string)) throw error;
  return tries * 10;
}

export async function renamePatiently(from: string, to: string): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      return await rename(from, to);
    } catch (error) {
      await sleep(pauseAfter(error, tries));
    }
  }
}

export function renamePatientlySync(from: string, to: string): void {
  for (let tries = 1; ; tries++) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseAfter(error, tries));
    }
  }
}
