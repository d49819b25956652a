import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The built-in decks are inside the package, wherever the server is started and whatever `--data` says. */
export function builtInFolder(): string {
  return fileURLToPath(new URL('../data/decks', import.meta.url));
}

/**
 * What the build worked out from the built-in decks, which spares every start a second. The files are named after
 * the decks' bytes, so that none is found once an admin has edited a deck.
 */
export class Precomputed {
  readonly #digest: string;

  constructor() {
    const hash = createHash('sha256');
    for (const file of readdirSync(builtInFolder()).sort())
      if (file.endsWith('.tsv')) hash.update(file).update(readFileSync(join(builtInFolder(), file)));
    this.#digest = hash.digest('hex').slice(0, 16);
  }

  pathOf(name: string): string {
    return fileURLToPath(new URL(`./${name}-${this.#digest}.json`, import.meta.url));
  }

  has(name: string): boolean {
    return existsSync(this.pathOf(name));
  }

  read<Value>(name: string): Value | undefined {
    return this.has(name) ? JSON.parse(readFileSync(this.pathOf(name), 'utf8')) : undefined;
  }
}
