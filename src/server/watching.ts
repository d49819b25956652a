import { quoted } from '../base/text.js';
import { QuizzleError } from '../protocol/errors.js';
import { WATCH_CODE_LENGTH } from '../protocol/games.js';
import type { ServerEvent } from '../protocol/messages.js';
import { randomCode } from './codes.js';
import type { Player } from './session.js';
import type { Table } from './table.js';

/** The codes of the matches that were shared, and who watches which. A connection watches one at most. */
export class Watching {
  readonly #byCode = new Map<string, Table>();
  readonly #codes = new Map<Table, string>();
  readonly #byPlayer = new Map<Player, Table>();

  has(player: Player): boolean {
    return this.#byPlayer.has(player);
  }

  knows(code: string): boolean {
    return this.#byCode.has(code);
  }

  codeOf(table: Table): string {
    let code = this.#codes.get(table);
    if (code) return code;
    do code = randomCode(WATCH_CODE_LENGTH);
    while (this.#byCode.has(code));
    this.#codes.set(table, code);
    this.#byCode.set(code, table);
    return code;
  }

  tableOf(code: string): Table {
    const table = this.#byCode.get(code);
    if (!table) throw new QuizzleError('unknown-match', `No running match has the code ${quoted(code)}.`);
    return table;
  }

  start(player: Player, table: Table, welcome: () => void = () => {}): void {
    this.stop(player);
    table.watch(player, welcome);
    this.#byPlayer.set(player, table);
  }

  /** With a `table`, only if that is the one they watch. */
  stop(player: Player, table = this.#byPlayer.get(player)): void {
    if (table !== this.#byPlayer.get(player)) return;
    table?.unwatch(player);
    this.#byPlayer.delete(player);
  }

  end(table: Table, lastWord?: () => ServerEvent): void {
    this.#byCode.delete(this.#codes.get(table) ?? '');
    this.#codes.delete(table);
    let event: ServerEvent | undefined;
    for (const watcher of table.watchers) {
      event ??= lastWord?.();
      if (event) watcher.tell(event);
      this.stop(watcher);
    }
  }
}
