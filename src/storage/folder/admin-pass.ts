import { readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const RETRY_MS = 2000;

/** How `wordquizzle admin` reaches the running server. Whoever can read the data folder is its admin. */
export interface AdminPass {
  server: string;
  key: string;
  speaksTls: boolean;
}

const pathIn = (folder: string) => join(folder, 'admin.json');

/** Writes `admin.json`, and keeps trying while the disk is full. Returns a function that removes it. */
export function leaveAdminPass(folder: string, pass: AdminPass): () => void {
  let retry: NodeJS.Timeout | undefined;
  const remove = () => rmSync(pathIn(folder), { force: true });
  const write = () => {
    try {
      remove();
      writeFileSync(pathIn(folder), JSON.stringify({ ...pass, folder: realpathSync(folder) }), {
        mode: 0o600,
      });
    } catch {
      retry = setTimeout(write, RETRY_MS);
    }
  };
  write();
  return () => {
    clearTimeout(retry);
    remove();
  };
}

/** A server that was killed leaves its file behind, so the address in it may be dead. */
export function readAdminPass(folder: string): AdminPass {
  const pass = JSON.parse(readFileSync(pathIn(folder), 'utf8'));
  if (pass.folder !== realpathSync(folder))
    throw new Error(`${pathIn(folder)} was copied from another folder.`);
  return pass;
}
