import type { Cancel, Clock } from '../base/clock.js';
import { fold } from '../base/text.js';
import type { Draw } from '../domain/challenges/draw-operations.js';
import { settingsKey } from '../domain/challenges/settings.js';
import { type Circle, mayBePaired } from '../domain/classes/visibility.js';
import { QuizzleError, shuttingDown } from '../protocol/errors.js';
import type { Challenges } from './challenges.js';
import type { Match } from './match.js';
import type { MatchRegistry } from './match-registry.js';
import { participantOf } from './match-setup.js';
import type { MatchReplier, Player } from './player.js';

/** Nobody is sent into a game that has less than this left. */
const WORTH_JOINING_MS = 20_000;
/** Two are paired at once if their ratings are this near. The range grows each second that one of them waits. */
const NEAR_RATINGS = 150;
const WIDER_EACH_SECOND = 50;

/** A user who waits for a quick match. */
export interface Ticket {
  player: Player;
  draw: Draw;
  /** The folded names of those whom they have blocked. */
  blocked: ReadonlySet<string>;
  circle: Circle;
  rating: number;
  replier: MatchReplier;
}

interface WaitingTicket extends Ticket {
  since: number;
}

/** Pairs those who ask for the same settings: for a rated game by their ratings, else in the order in which they ask. */
export class Matchmaker {
  readonly #challenges: Challenges;
  readonly #matches: MatchRegistry;
  readonly #clock: Clock;
  /** By settings, the longest waiting first. More than one waits only if blocks, classes or ratings keep them apart. */
  readonly #queues = new Map<string, Set<WaitingTicket>>();
  readonly #byName = new Map<string, WaitingTicket>();
  /** By settings: the running games that let latecomers in, and whom their players have blocked. */
  readonly #open = new Map<string, { match: Match; tickets: Ticket[] }>();
  /** By settings: a player of the last pair, until their game starts. */
  readonly #starting = new Map<string, string>();
  #cancelWidening: Cancel | undefined;

  constructor(challenges: Challenges, matches: MatchRegistry, clock: Clock) {
    this.#clock = clock;
    this.#challenges = challenges;
    this.#matches = matches;
  }

  has(name: string): boolean {
    return this.#byName.has(name);
  }

  settingsOf(name: string): Draw['settings'] | undefined {
    return this.#byName.get(name)?.draw.settings;
  }

  /** Whether someone waits under this `settingsKey`, a game is starting, or one that lets latecomers in is running. */
  isOpen(key: string): boolean {
    const starter = this.#starting.get(key);
    if (starter !== undefined && this.#challenges.isBusy(starter)) return true;
    return this.#queues.has(key) || this.#open.get(key)?.match.isOver === false;
  }

  enqueue(ticket: Ticket): void {
    const { player, draw } = ticket;
    this.#challenges.checkFree(player);
    const key = settingsKey(draw.settings);
    if (this.#joinRunning(key, ticket)) return;
    const waiting = { ...ticket, since: this.#clock.now() };
    const queue = this.#queues.get(key) ?? new Set();
    this.#queues.set(key, queue.add(waiting));
    this.#byName.set(player.name, waiting);
    this.#pair(key, waiting);
    if (queue.size > 1) this.#keepWidening();
  }

  cancel(name: string, reason = new QuizzleError('refused', 'search-cancelled')): void {
    const ticket = this.#byName.get(name);
    if (!ticket) return;
    this.#remove(ticket);
    ticket.replier.fail(reason);
  }

  stop(): void {
    for (const name of this.#byName.keys()) this.cancel(name, shuttingDown());
  }

  /** Pairs a waiting ticket with the nearest in range, and of several as near, with the one that has waited longest. */
  #pair(key: string, ticket: WaitingTicket): void {
    const { player, draw } = ticket;
    const now = this.#clock.now();
    const queue = this.#queues.get(key) ?? [];
    let other: WaitingTicket | undefined;
    for (const each of queue) {
      const seconds = Math.floor((now - Math.min(ticket.since, each.since)) / 1000);
      const gap = gapBetween(ticket, each);
      if (each === ticket || gap > NEAR_RATINGS + seconds * WIDER_EACH_SECOND || !mayMeet(ticket, each))
        continue;
      if (!other || gap < gapBetween(ticket, other)) other = each;
    }
    if (!other) return;
    const tickets = [...queue].filter((each) => each === ticket || each === other);
    for (const each of tickets) this.#remove(each);
    for (const [each, name] of this.#starting)
      if (!this.#challenges.isBusy(name)) this.#starting.delete(each);
    this.#starting.set(key, player.name);
    const paired = { ...draw, pairedPlayers: [other.player.name, player.name] as [string, string] };
    this.#challenges.pair(tickets, paired, (match) => {
      if (this.#starting.get(key) === player.name) this.#starting.delete(key);
      for (const [each, { match: earlier }] of this.#open) if (earlier.isOver) this.#open.delete(each);
      if (match.mode.admitsLatecomers) this.#open.set(key, { match, tickets });
    });
  }

  /** Tries the rated queues again each second, for as long as one holds two who are kept apart. */
  #keepWidening(): void {
    const crowded = () =>
      [...this.#queues].filter(([, queue]) => queue.size > 1 && [...queue][0]?.draw.settings.rated);
    if (this.#cancelWidening || crowded().length === 0) return;
    this.#cancelWidening = this.#clock.after(1000, () => {
      this.#cancelWidening = undefined;
      for (const [key, queue] of crowded()) for (const ticket of queue) this.#pair(key, ticket);
      this.#keepWidening();
    });
  }

  #joinRunning(key: string, ticket: Ticket): boolean {
    const { player, replier } = ticket;
    const running = this.#open.get(key);
    if (!running) return false;
    const { match, tickets } = running;
    if (match.remainingMs < WORTH_JOINING_MS || match.seatOf(player.name) >= 0) return false;
    // Those who are watching already may be strangers.
    if (ticket.circle.isPupil && match.spectators.size > 0) return false;
    if (!tickets.every((other) => mayMeet(ticket, other))) return false;
    try {
      this.#matches.admit(match, player, participantOf(player), () => replier.ok({ match: match.id }));
    } catch (error) {
      // The game is full, or over.
      if (error instanceof QuizzleError) return false;
      throw error;
    }
    tickets.push(ticket);
    return true;
  }

  #remove(ticket: WaitingTicket): void {
    const key = settingsKey(ticket.draw.settings);
    const queue = this.#queues.get(key);
    queue?.delete(ticket);
    if (queue?.size === 0) this.#queues.delete(key);
    this.#byName.delete(ticket.player.name);
    if (this.#byName.size > 0) return;
    this.#cancelWidening?.();
    this.#cancelWidening = undefined;
  }
}

function gapBetween(a: Ticket, b: Ticket): number {
  return a.draw.settings.rated ? Math.abs(a.rating - b.rating) : 0;
}

function mayMeet(a: Ticket, b: Ticket): boolean {
  return (
    mayBePaired(a.circle, b.circle) &&
    !a.blocked.has(fold(b.player.name)) &&
    !b.blocked.has(fold(a.player.name))
  );
}
