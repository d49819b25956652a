import { writeFile } from 'node:fs/promises';
import { codeOf } from '../src/base/failure.js';

/** Never writes over a file. */
export async function writeNewFile(file: string, content: string | Uint8Array): Promise<void> {
  await writeFile(file, content, { flag: 'wx' }).catch((error) => {
    throw codeOf(error) === 'EEXIST'
      ? new Error(`${file} exists already. Remove it, or name another file.`)
      : error;
  });
}
