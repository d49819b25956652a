import { LRUCache } from 'lru-cache';
import { encodeLog, type MatchLog } from '../domain/results/replay.js';
import { reportFor, seriesAfter } from '../domain/results/report.js';
import type { SeatResult } from '../games/contest.js';
import { WATCHER } from '../games/rules.js';
import { publicError, QuizzleError } from '../protocol/errors.js';
import type { Series } from '../protocol/games.js';
import type { ServerEvent } from '../protocol/messages.js';
import type { ReplayFiles } from '../storage/folder/replay-files.js';
import type { Store } from '../storage/store.js';
import type { Opening } from './journal.js';
import type { Spread } from './news.js';
import type { Plan } from './plan.js';
import type { Player } from './session.js';
import { adjourn, settle } from './settle.js';
import { Table, type TableOptions } from './table.js';
import type { Watching } from './watching.js';

const REMEMBERED_TABLES = 5000;
const NO_SERIES: Series = { wins: [0, 0], draws: 0, first: 0 };

type LastWord = ServerEvent<'matchEnded' | 'matchAdjourned' | 'matchCalledOff'>;

/** A table, and what has become of it. */
interface Sitting {
  table: Table;
  /** Those whose accounts were deleted during the match. */
  deleted: string[];
  /** By seat, once it has ended. */
  lastWords: LastWord[];
  results?: SeatResult[];
}

export interface MatchesOptions extends Omit<TableOptions, 'finished' | 'crashed'> {
  store: Store;
  replays: Pick<ReplayFiles, 'add'>;
  watching: Watching;
  spread: Spread;
  reportBug(bug: unknown): void;
}

/** Knows who sits at which table, and turns results into scores, reports and logs. */
export class Matches {
  readonly #options: MatchesOptions;
  readonly #forTables: TableOptions;
  readonly #byName = new Map<string, Sitting>();
  /** Each user's last: for a rematch, an answer that is sent again, or a report that a dead connection swallowed. */
  readonly #previous = new LRUCache<string, Sitting>({ max: REMEMBERED_TABLES });
  /** Until their results are stored. */
  readonly #byId = new Map<string, Sitting>();
  #started = 0;
  readonly #settling = new Set<Promise<void>>();

  constructor(options: MatchesOptions) {
    this.#options = options;
    this.#forTables = {
      ...options,
      finished: ({ id }, results) => {
        const settling = this.#settle(this.#byId.get(id) as Sitting, results).finally(() =>
          this.#settling.delete(settling),
        );
        this.#settling.add(settling);
      },
      crashed: ({ id }, bug) => this.#callOff(this.#byId.get(id) as Sitting, bug),
    };
  }

  get counts(): { running: number; started: number } {
    return { running: this.#byId.size, started: this.#started };
  }

  get tables(): Table[] {
    return Array.from(this.#byId.values(), ({ table }) => table);
  }

  tableOf(name: string): Table | undefined {
    return this.#byName.get(name)?.table;
  }

  lastTableOf(name: string): Table | undefined {
    return this.#previous.get(name)?.table;
  }

  isPlaying(name: string): boolean {
    return this.#byName.has(name);
  }

  /** The table, if they sit at it. */
  seated({ name }: Player, id: string): Table {
    return withId(this.tableOf(name), id);
  }

  /** The same, or if it is the one that they have just left. */
  lately({ name }: Player, id: string): Table {
    const current = this.tableOf(name);
    return current?.id === id ? current : withId(this.lastTableOf(name), id);
  }

  start(plan: Plan): Table {
    const table = this.#open({ plan, series: this.#seriesFor(plan), seed: this.#options.random() });
    this.#started++;
    table.start();
    return table;
  }

  /** Goes on with a match from the journal. */
  resume(opening: Opening, inputs: MatchLog['inputs']): void {
    const table = this.#open({ ...opening, plan: { ...opening.plan, isResumed: true } }, inputs);
    table.resume(inputs);
  }

  /** Lets go of the matches that are in the journal. With a `reason`, calls off the others. */
  abandon(reason?: QuizzleError): void {
    for (const sitting of this.#byId.values()) {
      const { table } = sitting;
      if (table.isOver) continue;
      if (table.isJournaled) {
        table.abandon();
        this.#byId.delete(table.id);
        for (const name of table.people) if (this.tableOf(name) === table) this.#byName.delete(name);
        this.#options.watching.end(table);
      } else if (reason) {
        table.abandon();
        this.#callOff(sitting, reason);
      }
    }
  }

  /** Into a running game. `welcome` is called before any event is sent, and a refusal throws. */
  admit(table: Table, player: Player, nickname: string, welcome: () => void = () => {}): void {
    table.admit(player.name, nickname);
    // Or they would be sent each change twice.
    this.#options.watching.stop(player, table);
    this.#byName.set(player.name, this.#byId.get(table.id) as Sitting);
    welcome();
    table.returned(player);
  }

  /** They are free at once. Their points count, and their report comes, when the match ends. */
  resign(name: string, table: Table): void {
    this.#unseat(table, name);
    table.leave(name);
  }

  /** The others play on. */
  expel(name: string, { keepsPoints }: { keepsPoints: boolean }): void {
    for (const { table, deleted } of this.#byId.values()) {
      if (!table.people.includes(name)) continue;
      if (!keepsPoints) deleted.push(name);
      this.resign(name, table);
    }
    this.#previous.delete(name);
  }

  /** For an acceptance that is sent again after a reconnection. If the match has ended since, they hear how. */
  confirmAccepted(player: Player, id: string): boolean {
    const sitting = [this.#byName, this.#previous]
      .map((each) => each.get(player.name))
      .find((each) => each?.table.id === id);
    const seat = sitting?.table.plan.absentee?.kind === 'earlier' ? 0 : 1;
    if (sitting?.table.people[seat] !== player.name) return false;
    const end = sitting.lastWords[seat];
    // A challenge for later that could not be recorded is still open.
    if (end?.event === 'matchCalledOff') return false;
    if (end) player.tell(end);
    return true;
  }

  /** `expected` is the match that their client was in when it lost the connection. */
  returned(player: Player, expected: string | undefined): void {
    if (expected !== undefined && !this.#byId.get(expected)?.table.people.includes(player.name))
      this.#repeatEnd(player, expected);
    this.tableOf(player.name)?.returned(player);
  }

  /** Ends every match as it stands, and waits until the points are on disk. */
  async stop(): Promise<void> {
    for (const { table } of this.#byId.values()) table.stop();
    await Promise.all(this.#settling);
  }

  #open(opening: Opening, inputs?: MatchLog['inputs']): Table {
    const table = new Table(this.#forTables, opening.plan, opening);
    const sitting: Sitting = { table, deleted: [], lastWords: [] };
    this.#byId.set(table.id, sitting);
    for (const [seat, name] of table.people.entries()) {
      const hasLeft = inputs?.some(([, input]) => input.kind === 'leave' && input.seat === seat);
      if (!hasLeft) this.#byName.set(name, sitting);
    }
    return table;
  }

  /** It runs on for as long as the same two, or one and the bot, play nothing else. */
  #seriesFor({ people, absentee, terms }: Plan): Series | undefined {
    const last = this.#previous.get(people[0] as string);
    if (last?.results?.length !== 2 || people.length + Number(absentee?.kind === 'bot') !== 2)
      return undefined;
    const { plan, series = NO_SERIES } = last.table;
    const isSameGame = plan.terms.mode === terms.mode && plan.terms.classic === terms.classic;
    if (
      !isSameGame ||
      plan.absentee?.kind !== absentee?.kind ||
      people.some((name) => this.#previous.get(name) !== last)
    )
      return undefined;
    const { wins, draws, first } = seriesAfter(series, last.results);
    return plan.people[0] === people[0]
      ? { wins, draws, first }
      : { wins: wins.toReversed(), draws, first: 1 - first };
  }

  async #repeatEnd(player: Player, match: string): Promise<void> {
    const sitting = this.#previous.get(player.name);
    const last = sitting?.lastWords[sitting.table.people.indexOf(player.name)];
    const remembered = last?.match === match ? last : undefined;
    // In a cluster, what was called off here may have been played to its end at another node.
    const end =
      remembered && remembered.event !== 'matchCalledOff'
        ? remembered
        : ((await this.#options.store.pastReport(player.name, match).catch(() => null)) ?? remembered);
    const message = 'It was lost with the connection, or in a stop or restart of the server that ran it.';
    player.tell(end ?? { event: 'matchCalledOff', match, code: 'unknown-match', message });
  }

  async #settle(sitting: Sitting, results: SeatResult[]): Promise<void> {
    const { store, clock, spread, replays } = this.#options;
    const { table, deleted } = sitting;
    const { absentee } = table.plan;
    const at = Math.round(clock.now());
    try {
      if (absentee?.kind === 'later') {
        const adjourned = await adjourn(
          store,
          table,
          absentee.name,
          results as [SeatResult],
          deleted.length > 0,
          at,
        );
        this.#dismiss(sitting, (seat) => (seat === WATCHER ? { ...adjourned, missed: [] } : adjourned));
      } else {
        const ending = await settle(store, table, results, deleted, at);
        const people = table.people.map((name) => (deleted.includes(name) ? null : name));
        const log = table.takeLog(
          absentee?.kind === 'earlier' ? [...people, absentee.name] : people,
          ending.scores,
        );
        if (log) replays.add(table.id, encodeLog(log));
        sitting.results = results;
        this.#dismiss(sitting, (seat) => reportFor(seat, ending));
      }
      if (absentee && absentee.kind !== 'bot') spread({ kind: 'mail', name: absentee.name });
    } catch (error) {
      this.#callOff(sitting, error);
    }
  }

  #callOff(sitting: Sitting, error: unknown): void {
    const { code, message } = publicError(error, this.#options.reportBug);
    this.#dismiss(sitting, () => ({ event: 'matchCalledOff', match: sitting.table.id, code, message }));
  }

  #dismiss({ table, deleted, lastWords }: Sitting, lastWord: (seat: number) => LastWord): void {
    const { present, watching, journal } = this.#options;
    this.#byId.delete(table.id);
    if (table.isJournaled) journal?.close(table.id);
    for (const [seat, name] of table.people.entries()) {
      this.#unseat(table, name);
      if (deleted.includes(name)) continue;
      const event = lastWord(seat);
      lastWords[seat] = event;
      present.get(name)?.tell(event);
    }
    watching.end(table, () => lastWord(WATCHER));
    table.plan.room?.ended();
  }

  #unseat(table: Table, name: string): void {
    const sitting = this.#byName.get(name);
    if (sitting?.table !== table) return;
    this.#byName.delete(name);
    this.#previous.set(name, sitting);
  }
}

function withId(table: Table | undefined, id: string): Table {
  if (table?.id !== id) throw new QuizzleError('unknown-match', 'You are not playing in that match.');
  return table;
}
