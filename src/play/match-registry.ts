import type { Participant } from '../domain/results/result.js';
import type { TimedInput } from '../games/input-log.js';
import { QuizzleError } from '../protocol/errors.js';
import type { Series } from '../protocol/games.js';
import { FinishedMatches, type MatchSummary } from './finished-matches.js';
import { Match } from './match.js';
import { liveAccountOf, type MatchSetup } from './match-setup.js';
import type { Player } from './player.js';
import type { LobbyServices } from './services.js';

/** Knows which match each user or guest is playing, and which they played last. A quiz keeps nobody busy, and is not here. */
export class MatchRegistry {
  /** Until their ends have been told. */
  readonly running = new Map<string, Match>();
  startedCount = 0;
  readonly #services: LobbyServices;
  readonly #current = new Map<string, Match>();
  /** For a rematch, an answer that is sent again, or a report that was lost with a connection. */
  readonly #finished: FinishedMatches;

  constructor(services: LobbyServices) {
    this.#services = services;
    this.#finished = new FinishedMatches(services.clock);
  }

  currentOf(account: string): Match | undefined {
    return this.#current.get(account);
  }

  previousOf(account: string): MatchSummary | undefined {
    return this.#finished.summaryOf(account);
  }

  /** The match with this id. Throws unless they are playing in it. */
  playedBy(account: string, id: string): Match {
    return withId(this.currentOf(account), id);
  }

  /** The same, but it may also be the one that they have just finished. */
  latelyPlayedBy(account: string, id: string): Match {
    const current = this.currentOf(account);
    return current?.id === id ? current : withId(this.#finished.wholeOf(account), id);
  }

  start(setup: Omit<MatchSetup, 'series' | 'seed'>): Match {
    const match = new Match(this.#services, {
      series: this.#seriesFor(setup),
      seed: this.#services.random(),
      ...setup,
    });
    this.startedCount++;
    match.start();
    this.#add(match);
    return match;
  }

  /** Goes on with a match that another node began. */
  resume(setup: MatchSetup, inputs: TimedInput[]): void {
    const match = new Match(this.#services, setup);
    match.resume(inputs);
    this.#add(match);
  }

  /** Leaves the matches that another node can resume to it. With a `reason`, calls off the others. */
  abandon(reason?: QuizzleError): void {
    for (const match of this.running.values())
      if (!match.isOver && (match.isResumable || reason))
        match.abandon(match.isResumable ? undefined : reason);
  }

  /** Seats a player in a running game. A refusal throws; otherwise `welcome` is called before any event is sent. */
  admit(match: Match, player: Player, participant: Participant, welcome?: () => void): void {
    match.admit(participant);
    // A spectator who joins must stop watching, or each update would reach them twice.
    match.spectators.delete(player);
    this.#current.set(player.name, match);
    welcome?.();
    match.returned(player);
  }

  /** They are free at once. Their points count, and their report comes, when the match ends. */
  resign(account: string, match: Match): void {
    this.#release(account, match);
    match.leave(match.seatOf(account));
  }

  /** Takes a banned or deleted user out of their matches. The others play on. */
  expel(user: string, isDeleted: boolean): void {
    for (const match of this.running.values()) {
      const seat = match.seatOf(user);
      if (isDeleted) match.forget(user);
      if (seat >= 0) match.leave(seat);
    }
    this.#current.delete(user);
    this.#finished.delete(user);
  }

  /** For an acceptance that is sent again after a reconnection. If the match has ended since, they hear how. */
  confirmAccepted(player: Player, id: string): boolean {
    const { name } = player;
    const match = [this.currentOf(name), this.#finished.wholeOf(name)].find((each) => each?.id === id);
    const invitedSeat = match?.participants[1]?.kind === 'earlier' ? 0 : 1;
    if (match?.seatOf(name) !== invitedSeat) return false;
    const end = match.ending?.(invitedSeat);
    // A challenge for later whose result could not be stored is still open.
    if (end?.event === 'matchCalledOff') return false;
    if (end) player.tell(end);
    return true;
  }

  /** `expected` is the match that their client was in when it lost the connection. */
  returned(player: Player, expected: string | undefined): void {
    if (expected !== undefined && !this.running.get(expected)?.accounts.includes(player.name))
      this.#repeatEnd(player, expected);
    this.currentOf(player.name)?.returned(player);
  }

  /** Ends every match as it stands, and waits until the results are stored. */
  async stop(): Promise<void> {
    await Promise.all(Array.from(this.running.values(), (match) => match.stop()));
  }

  /** For a server that stops, once its last match has ended. */
  close(): void {
    this.#finished.stopPurging();
  }

  #add(match: Match): void {
    this.running.set(match.id, match);
    for (const account of match.accounts) if (!match.hasLeft(account)) this.#current.set(account, match);
    match.onEnd(() => {
      this.running.delete(match.id);
      for (const account of match.accounts) {
        const isCurrent = this.currentOf(account) === match;
        if (isCurrent) this.#current.delete(account);
        // A match that was left to another node must take no more answers here.
        if (match.ending && (isCurrent || this.previousOf(account)?.match === match.id))
          this.#finished.set(account, match);
      }
    });
  }

  #release(account: string, match: Match): void {
    if (this.currentOf(account) !== match) return;
    this.#current.delete(account);
    this.#finished.set(account, match);
  }

  /** A series runs on for as long as the same two, or one and the same bot, play nothing else. */
  #seriesFor({ participants, settings }: Pick<MatchSetup, 'participants' | 'settings'>): Series | undefined {
    const first = participants[0]?.account ?? '';
    const last = this.previousOf(first);
    if (participants.length !== 2 || !last?.series) return undefined;
    const { mode, classic } = last.settings;
    const playedLast = (each: Participant) =>
      each.kind === 'bot'
        ? last.participants[1]?.kind === 'bot' && last.participants[1].difficulty === each.difficulty
        : this.previousOf(liveAccountOf(each) ?? '')?.match === last.match;
    if (mode !== settings.mode || classic !== settings.classic || !participants.every(playedLast))
      return undefined;
    const { series, seat } = last;
    return seat === 0 ? series : { ...series, wins: series.wins.toReversed(), first: 1 - series.first };
  }

  async #repeatEnd(player: Player, id: string): Promise<void> {
    const last = this.previousOf(player.name);
    let end =
      last?.match === id ? (last.end ?? this.#finished.wholeOf(player.name)?.ending?.(last.seat)) : undefined;
    // In a cluster, what was called off here may have been played to its end at another node.
    if (!end || end.event === 'matchCalledOff')
      end = (await this.#services.store.report(player.name, id).catch(() => null)) ?? end;
    player.tell(
      end ?? {
        event: 'matchCalledOff',
        match: id,
        ...new QuizzleError('unknown-match', 'match-lost').toJSON(),
      },
    );
  }
}

function withId(match: Match | undefined, id: string): Match {
  if (match?.id !== id) throw new QuizzleError('unknown-match', 'not-in-match');
  return match;
}
