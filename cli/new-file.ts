import { accessSync, constants, existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { codeOf } from '../src/base/failure.js';
import { UsageError } from './failure.js';

/** Never writes over a file. */
export async function writeNewFile(file: string, content: string | Uint8Array): Promise<void> {
  await writeFile(file, content, { flag: 'wx' }).catch((error) => {
    throw codeOf(error) === 'EEXIST'
      ? new Error(`${file} exists already. Remove it, or name another file.`)
      : error;
  });
}

/** A file that cannot be written should be named before the lesson, not after it. */
export function checkCanCreate(file: string): void {
  if (existsSync(file)) throw new UsageError('output-exists', { file });
  try {
    accessSync(`${dirname(file)}/`, constants.W_OK);
  } catch {
    throw new UsageError('output-unwritable', { file });
  }
}
