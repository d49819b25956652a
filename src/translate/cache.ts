import { appendFile, readFile } from 'node:fs/promises';
import { codeOf, type Log, messageOf } from '../base/failure.js';

/** Translations by key, kept as JSON lines. It is only a cache: a damaged line costs one more request. */
export class TranslationCache {
  readonly #path: string;
  readonly #log: Log;
  readonly #answers = new Map<string, string[]>();
  #writing = Promise.resolve();

  constructor(path: string, log: Log) {
    this.#path = path;
    this.#log = log;
  }

  async load(): Promise<void> {
    const text = await readFile(this.#path, 'utf8').catch((error) => {
      if (codeOf(error) !== 'ENOENT') this.#log(`Cannot read ${this.#path}: ${messageOf(error)}`);
      return '';
    });
    for (const line of text.split('\n')) {
      try {
        const { key, answers } = JSON.parse(line);
        if (answers.every((answer: unknown) => typeof answer === 'string')) this.#answers.set(key, answers);
      } catch {
        // Torn by a crash, or empty.
      }
    }
  }

  get(key: string): string[] | undefined {
    return this.#answers.get(key);
  }

  set(key: string, answers: string[]): void {
    this.#answers.set(key, answers);
    // A word that the service does not know gets another chance after a restart.
    if (answers.length === 0) return;
    // The newline comes first, so that a torn line never swallows the next.
    const line = `\n${JSON.stringify({ key, answers })}`;
    this.#writing = this.#writing
      .then(() => appendFile(this.#path, line, { mode: 0o600 }))
      .catch((error) => this.#log(`Cannot write ${this.#path}: ${messageOf(error)}`));
  }

  flushed(): Promise<void> {
    return this.#writing;
  }
}
