import { excerpt } from '../base/text.js';
import type { Code } from '../protocol/codes.js';
import { QuizzleError } from '../protocol/errors.js';
import { WATCH_CODE_LENGTH } from '../protocol/games.js';
import { newLinkKey, randomCode } from './codes.js';
import type { Match } from './match.js';
import type { Player } from './player.js';

const MAX_SPECTATORS = 500;

/** The codes of the matches that were shared, and who watches which. A connection watches one at most. */
export class Spectators {
  readonly #byCode = new Map<string, Match>();
  readonly #codes = new WeakMap<Match, Required<Code>>();
  readonly #watched = new WeakMap<Player, Match>();

  has(player: Player): boolean {
    const match = this.#watched.get(player);
    return match?.spectators.has(player) === true && !match.isOver;
  }

  watchedBy(player: Player): Match | undefined {
    return this.has(player) ? this.#watched.get(player) : undefined;
  }

  knows(code: string): boolean {
    return this.#byCode.has(code);
  }

  /** A match gets its code when it is first shared. */
  codeOf(match: Match): Required<Code> {
    const known = this.#codes.get(match);
    if (known) return known;
    const code = randomCode(WATCH_CODE_LENGTH);
    if (this.knows(code)) return this.codeOf(match);
    const shared = { code, key: newLinkKey() };
    this.#codes.set(match, shared);
    this.#byCode.set(code, match);
    match.onEnd(() => this.#byCode.delete(code));
    return shared;
  }

  linkKeyOf(code: string): string | undefined {
    const match = this.#byCode.get(code);
    return match && this.#codes.get(match)?.key;
  }

  matchOf(code: string): Match {
    const match = this.#byCode.get(code);
    if (!match) throw new QuizzleError('unknown-match', 'unknown-watch-code', { code: excerpt(code) });
    return match;
  }

  /** `welcome` is called before any event is sent. */
  start(player: Player, match: Match, welcome?: () => void): void {
    this.stop(player);
    if (match.spectators.size >= MAX_SPECTATORS)
      throw new QuizzleError('busy', 'too-many-spectators', { most: MAX_SPECTATORS });
    this.#watched.set(player, match);
    welcome?.();
    match.addSpectator(player);
  }

  stop(player: Player): void {
    this.#watched.get(player)?.spectators.delete(player);
    this.#watched.delete(player);
  }
}
