import { LRUCache } from 'lru-cache';
import type { Clock } from '../base/clock.js';
import type { Random } from '../base/random.js';
import type { Action, ActionReply, Contest, SeatResult, Setup } from '../games/contest.js';
import type { Game } from '../games/game.js';
import { GAMES } from '../games/registry.js';
import { Match } from '../match/match.js';
import { publicError, QuizzleError } from '../protocol/errors.js';
import { BOT_NAME, type ServerEvent } from '../protocol/messages.js';
import type { Store } from '../store/store.js';
import { deckNameFor } from '../study/deck-ids.js';
import type { DeliverMail } from './mail.js';
import { type Plan, peopleIn } from './plan.js';
import type { Presence } from './presence.js';
import type { Player } from './session.js';
import { type LastWord, settle } from './settle.js';

const REMEMBERED_TABLES = 5000;

interface Table {
  match: Match<Contest>;
  /** The people, by seat. */
  names: string[];
  /** Those whose accounts were deleted during the match. */
  deleted: string[];
  /** Whoever came by accepting an invitation. */
  invited: string | undefined;
  /** By seat, once it has ended. */
  lastWords: LastWord[];
  announcement: ServerEvent<'matchStarted'>;
  endsAt: number;
}

export interface MatchesOptions {
  store: Store;
  presence: Presence;
  deliverMail: DeliverMail;
  clock: Clock;
  random: Random;
  reportBug(bug: unknown): void;
}

/** Seats users in matches, and turns results into scores and reports. */
export class Matches {
  readonly #options: MatchesOptions;
  readonly #byName = new Map<string, Table>();
  /** Each user's last table, for an answer that is sent again, or a report that a dead connection swallowed. */
  readonly #previous = new LRUCache<string, Table>({ max: REMEMBERED_TABLES });
  /** Until their results are stored. */
  readonly #byId = new Map<string, Table>();
  #started = 0;
  readonly #settling = new Set<Promise<void>>();

  constructor(options: MatchesOptions) {
    this.#options = options;
  }

  get counts(): { running: number; started: number } {
    return { running: this.#byId.size, started: this.#started };
  }

  idOf(name: string): string | undefined {
    return this.#byName.get(name)?.announcement.match;
  }

  isPlaying(name: string): boolean {
    return this.#byName.has(name);
  }

  start(plan: Plan): void {
    const { clock, random, presence } = this.#options;
    const { match: id, player, rival, terms, cards, judging } = plan;
    const { mode, deck, from, to, seconds, rated, level, letters } = terms;
    const names = peopleIn(plan);
    const players = [player, rival.kind === 'bot' ? BOT_NAME : rival.name];
    const setup: Setup = {
      match: id,
      players: rival.kind === 'later' ? names : players,
      cards,
      judging,
      seconds,
    };
    if (rival.kind === 'earlier') setup.playedEarlier = [undefined, rival.attempts];
    const table: Table = {
      names,
      deleted: [],
      invited: rival.kind === 'earlier' ? player : names[1],
      lastWords: [],
      endsAt: clock.now() + seconds * 1000,
      announcement: {
        event: 'matchStarted',
        match: id,
        mode,
        players,
        words: cards.length,
        seconds,
        remainingMs: seconds * 1000,
        deck,
        from,
        to,
        rated,
        level,
        letters,
        later: rival.kind === 'later' || undefined,
      },
      match: new Match({
        game: GAMES.get(mode) as Game<Contest>,
        setup,
        botSeats: rival.kind === 'bot' ? [1] : [],
        clock,
        random,
        show: (seat, event) => {
          const name = names[seat] as string;
          if (this.#byName.get(name) === table) presence.find(name)?.tell(event);
        },
        finished: (results) => {
          const settling = this.#settle(table, plan, results).finally(() => this.#settling.delete(settling));
          this.#settling.add(settling);
        },
        crashed: (bug) => this.#callOff(table, bug),
      }),
    };
    this.#byId.set(id, table);
    this.#started++;
    for (const name of names) {
      this.#byName.set(name, table);
      presence.find(name)?.tell({ ...table.announcement, deck: deckNameFor(name, deck) });
    }
    table.match.start();
  }

  act(player: Player, id: string, action: Action, reply: (payload: ActionReply) => void): void {
    const current = this.#byName.get(player.name);
    const table = withId(current?.announcement.match === id ? current : this.#previous.get(player.name), id);
    table.match.act(table.names.indexOf(player.name), action, reply);
  }

  /** The player is free at once; their points count, and their report comes, when the match ends. */
  resign(player: Player, id: string): void {
    this.#leave(withId(this.#byName.get(player.name), id), player.name);
  }

  /** The others play on. */
  expel(name: string, { keepsPoints }: { keepsPoints: boolean }): void {
    for (const table of this.#byId.values()) {
      if (!table.names.includes(name)) continue;
      if (!keepsPoints) table.deleted.push(name);
      this.#leave(table, name);
    }
    this.#previous.delete(name);
  }

  /** For an acceptance that is sent again after a reconnection. If the match has ended since, they hear how. */
  confirmAccepted(player: Player, id: string): boolean {
    const table = [this.#byName, this.#previous]
      .map((tables) => tables.get(player.name))
      .find((each) => each?.announcement.match === id);
    if (table?.invited !== player.name) return false;
    const end = table.lastWords[table.names.indexOf(player.name)];
    // A challenge for later that could not be recorded is still open.
    if (end?.event === 'matchCalledOff') return false;
    if (end) player.tell(end);
    return true;
  }

  dropped({ name }: Player): void {
    const table = this.#byName.get(name);
    table?.match.take({ kind: 'drop', seat: table.names.indexOf(name) });
  }

  /** `expected` is the match that their client was in when it lost the connection. */
  returned(player: Player, expected: string | undefined): void {
    if (expected !== undefined && !this.#byId.get(expected)?.names.includes(player.name))
      this.#repeatEnd(player, expected);
    const table = this.#byName.get(player.name);
    if (!table) return;
    const remainingMs = Math.max(0, Math.round(table.endsAt - this.#options.clock.now()));
    player.tell({
      ...table.announcement,
      deck: deckNameFor(player.name, table.announcement.deck),
      remainingMs,
    });
    table.match.take({ kind: 'return', seat: table.names.indexOf(player.name) });
  }

  /** Ends every match as it stands, and waits until the points are on disk. */
  async stop(): Promise<void> {
    for (const table of this.#byId.values()) table.match.take({ kind: 'stop' });
    await Promise.all(this.#settling);
  }

  async #repeatEnd(player: Player, match: string): Promise<void> {
    const table = this.#previous.get(player.name);
    const remembered = table?.lastWords[table.names.indexOf(player.name)];
    const end =
      remembered?.match === match
        ? remembered
        : await this.#options.store.pastReport(player.name, match).catch(() => null);
    const message = 'It was lost with the connection, or in a restart of the server.';
    player.tell(end ?? { event: 'matchCalledOff', match, code: 'unknown-match', message });
  }

  #leave(table: Table, name: string): void {
    this.#unseat(table, name);
    table.match.take({ kind: 'leave', seat: table.names.indexOf(name) });
  }

  async #settle(table: Table, plan: Plan, results: SeatResult[]): Promise<void> {
    const { store, clock, deliverMail } = this.#options;
    try {
      const lastWords = await settle(store, plan, results, table.deleted, Math.round(clock.now()));
      this.#dismiss(table, (seat) => lastWords[seat] as LastWord);
      if (plan.rival.kind === 'later' || plan.rival.kind === 'earlier') deliverMail(plan.rival.name);
    } catch (error) {
      this.#callOff(table, error);
    }
  }

  #callOff(table: Table, error: unknown): void {
    const { code, message } = publicError(error, this.#options.reportBug);
    this.#dismiss(table, () => ({ event: 'matchCalledOff', match: table.announcement.match, code, message }));
  }

  #dismiss(table: Table, lastWord: (seat: number) => LastWord): void {
    this.#byId.delete(table.announcement.match);
    for (const [seat, name] of table.names.entries()) {
      this.#unseat(table, name);
      if (table.deleted.includes(name)) continue;
      const event = lastWord(seat);
      table.lastWords[seat] = event;
      this.#options.presence.find(name)?.tell(event);
    }
  }

  #unseat(table: Table, name: string): void {
    if (this.#byName.get(name) !== table) return;
    this.#byName.delete(name);
    this.#previous.set(name, table);
  }
}

function withId(table: Table | undefined, id: string): Table {
  if (table?.announcement.match !== id)
    throw new QuizzleError('unknown-match', 'You are not playing in that match.');
  return table;
}
