import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Lends a private path at which a folder can be made, and removes it afterwards. */
export function withTempFolder<Result>(work: (path: string) => Promise<Result>): Promise<Result> {
  const parent = mkdtempSync(join(tmpdir(), 'wordquizzle-'));
  return work(join(parent, 'copy')).finally(() => rmSync(parent, { recursive: true, force: true }));
}
