import type { Clock } from '../base/clock.js';
import type { Random } from '../base/random.js';
import type { Action, ActionReply, SeatResult } from '../games/game.js';
import { Match } from '../match/match.js';
import { publicError, QuizzleError } from '../protocol/errors.js';
import type { Card, ServerEvent } from '../protocol/messages.js';
import type { Store } from '../store/store.js';
import type { Presence } from './presence.js';
import type { Player } from './session.js';
import type { Terms } from './terms.js';

/** The space keeps it from ever being a user's name. */
const BOT_NAME = 'Quizzle Bot';

interface Table {
  match: Match;
  /** The people, by seat. A bot sits after them. */
  names: string[];
  announcement: ServerEvent<'matchStarted'>;
  endsAt: number;
}

export interface MatchesOptions {
  store: Store;
  presence: Presence;
  clock: Clock;
  random: Random;
  reportBug(bug: unknown): void;
}

/** Seats users in matches, and turns results into scores and reports. */
export class Matches {
  readonly #options: MatchesOptions;
  readonly #byName = new Map<string, Table>();
  /** Kept past the end, so that a last answer sent twice still gets its verdict. */
  readonly #previous = new WeakMap<Player, Table>();
  readonly #settling = new Set<Promise<void>>();

  constructor(options: MatchesOptions) {
    this.#options = options;
  }

  isPlaying(name: string): boolean {
    return this.#byName.has(name);
  }

  /** One name alone plays against a bot. */
  start(id: string, names: string[], { mode, game, deck, seconds }: Terms, cards: Card[]): void {
    const { clock, random, presence } = this.#options;
    const hasBot = names.length === 1;
    const players = hasBot ? [...names, BOT_NAME] : names;
    const table: Table = {
      names,
      endsAt: clock.now() + seconds * 1000,
      announcement: {
        event: 'matchStarted',
        match: id,
        mode,
        players,
        words: cards.length,
        seconds,
        remainingMs: seconds * 1000,
        deck: deck.name,
        from: deck.from,
        to: deck.to,
      },
      match: new Match({
        game,
        setup: { match: id, players, cards, language: deck.to, seconds },
        botSeats: hasBot ? [names.length] : [],
        clock,
        random,
        show: (seat, event) => {
          const name = names[seat] as string;
          if (this.#byName.get(name) === table) presence.find(name)?.tell(event);
        },
        finished: (results) => {
          const settling = this.#settle(table, results, !hasBot).finally(() =>
            this.#settling.delete(settling),
          );
          this.#settling.add(settling);
        },
        crashed: (bug) => this.#callOff(table, bug),
      }),
    };
    for (const name of names) {
      this.#byName.set(name, table);
      presence.find(name)?.tell(table.announcement);
    }
    table.match.start();
  }

  act(player: Player, id: string, action: Action, reply: (payload: ActionReply) => void): void {
    const current = this.#byName.get(player.name);
    const table = withId(current?.announcement.match === id ? current : this.#previous.get(player), id);
    table.match.act(table.names.indexOf(player.name), action, reply);
  }

  /** The player is free at once; their points count, and their report comes, when the match ends. */
  resign(player: Player, id: string): void {
    const table = withId(this.#byName.get(player.name), id);
    this.#unseat(table, player.name);
    table.match.take({ kind: 'leave', seat: table.names.indexOf(player.name) });
  }

  dropped({ name }: Player): void {
    const table = this.#byName.get(name);
    table?.match.take({ kind: 'drop', seat: table.names.indexOf(name) });
  }

  returned(player: Player): void {
    const table = this.#byName.get(player.name);
    if (!table) return;
    const remainingMs = Math.max(0, Math.round(table.endsAt - this.#options.clock.now()));
    player.tell({ ...table.announcement, remainingMs });
    table.match.take({ kind: 'return', seat: table.names.indexOf(player.name) });
  }

  /** Ends every match as it stands, and waits until the points are on disk. */
  async stop(): Promise<void> {
    for (const table of this.#byName.values()) table.match.take({ kind: 'stop' });
    await Promise.all(this.#settling);
  }

  async #settle(table: Table, results: SeatResult[], isRated: boolean): Promise<void> {
    const { store } = this.#options;
    const players = results.map(({ totals }) => totals);
    try {
      const scores = await (isRated
        ? store.recordResult(players.map(({ name, points }) => [name, points]))
        : Promise.all(table.names.map((name) => store.score(name))));
      this.#dismiss(table, (seat) => {
        const { outcome, missed } = results[seat] as SeatResult;
        const score = scores[seat] as number;
        return { event: 'matchEnded', match: table.announcement.match, outcome, players, score, missed };
      });
    } catch (error) {
      this.#callOff(table, error);
    }
  }

  #callOff(table: Table, error: unknown): void {
    const { code, message } = publicError(error, this.#options.reportBug);
    this.#dismiss(table, () => ({ event: 'matchCalledOff', match: table.announcement.match, code, message }));
  }

  #dismiss(table: Table, lastWord: (seat: number) => ServerEvent): void {
    for (const [seat, name] of table.names.entries()) {
      this.#unseat(table, name);
      this.#options.presence.find(name)?.tell(lastWord(seat));
    }
  }

  #unseat(table: Table, name: string): void {
    if (this.#byName.get(name) !== table) return;
    this.#byName.delete(name);
    const player = this.#options.presence.find(name);
    if (player) this.#previous.set(player, table);
  }
}

function withId(table: Table | undefined, id: string): Table {
  if (table?.announcement.match !== id)
    throw new QuizzleError('unknown-match', 'You are not playing in that match.');
  return table;
}
