import { closeSync, constants, fsyncSync, openSync } from 'node:fs';
import { open, writeFile } from 'node:fs/promises';

export const OWNER_ONLY = 0o600;
export const PRIVATE_FOLDER = 0o700;
/** Opens or creates a file. On Windows, one that is opened to append can be neither locked nor truncated. */
export const READ_WRITE = constants.O_RDWR | constants.O_CREAT;

/** The time, for a file's name: it sorts in order, and has no colon. */
export function timestamp(at = Date.now()): string {
  return new Date(at).toISOString().replace(/[-:.]/g, '');
}

/** Streams, since `copyFile` copies the mode too, and relies on a size that a journal in use may not keep. */
export async function copyPrivately(source: string, target: string): Promise<void> {
  const file = await open(source);
  await writeFile(target, file.createReadStream({ highWaterMark: 1 << 20 }), {
    mode: OWNER_ONLY,
    flush: true,
  }).finally(() => file.close());
}

/** A file's creation, renaming or removal is durable only once its folder is synced. */
export function syncFolder(folder: string): void {
  // Windows cannot open a folder for this.
  if (process.platform === 'win32') return;
  const descriptor = openSync(folder, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
