import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { renamePatientlySync } from '../src/storage/folder/rename.js';

const home = process.env.WORDQUIZZLE_HOME || envPaths('wordquizzle', { suffix: '' }).config;

/** Small private files of one kind. One for each key, so that two players who sign in at once cannot overwrite each other. */
export function savedFiles<Value extends object>(kind: string, isWhole: (value: Partial<Value>) => boolean) {
  const folder = join(home, kind);
  const pathOf = (key: string) => join(folder, `${encodeURIComponent(key)}.json`);
  /** A damaged file counts as none; saving again replaces it. */
  const read = (path: string): Value | undefined => {
    try {
      const value = JSON.parse(readFileSync(path, 'utf8'));
      return isWhole(value) ? value : undefined;
    } catch {
      return undefined;
    }
  };
  return {
    pathOf,
    get: (key: string) => read(pathOf(key)),
    all: (): Value[] =>
      (existsSync(folder) ? readdirSync(folder) : [])
        .filter((file) => file.endsWith('.json'))
        .flatMap((file) => read(join(folder, file)) ?? []),
    set(key: string, value: Value): void {
      const draft = `${pathOf(key)}.${process.pid}`;
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileSync(draft, JSON.stringify(value), { mode: 0o600 });
      renamePatientlySync(draft, pathOf(key));
    },
    delete: (key: string) => rmSync(pathOf(key), { force: true }),
  };
}
