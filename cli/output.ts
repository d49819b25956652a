import type { ClientOptions } from './options.js';

export const SHELL_PREFIX = 'wordquizzle ';

/** A command's result: its payload under `--json`, else its text. */
export function printResult(
  { json }: Pick<ClientOptions, 'json'>,
  payload: object,
  text: () => string,
): void {
  process.stdout.write(`${json ? JSON.stringify(payload) : text()}\n`);
}
