import { fold } from '../base/text.js';
import type { Draw } from '../domain/challenges/draw-operations.js';
import { settingsKey } from '../domain/challenges/settings.js';
import { QuizzleError, shuttingDown } from '../protocol/errors.js';
import type { Challenges } from './challenges.js';
import type { Match } from './match.js';
import type { MatchRegistry } from './match-registry.js';
import { participantOf } from './match-setup.js';
import type { MatchReplier, Player } from './player.js';

/** Nobody is sent into a game that has less than this left. */
const WORTH_JOINING_MS = 20_000;

/** A user who waits for a quick match. */
export interface Ticket {
  player: Player;
  draw: Draw;
  /** The folded names of those whom they have blocked. */
  blocked: ReadonlySet<string>;
  replier: MatchReplier;
}

/** Pairs those who ask for the same settings, in the order in which they ask. */
export class Matchmaker {
  readonly #challenges: Challenges;
  readonly #matches: MatchRegistry;
  /** By settings. More than one waits only if blocks keep them apart. */
  readonly #queues = new Map<string, Set<Ticket>>();
  readonly #byName = new Map<string, Ticket>();
  /** By settings: the running games that let latecomers in, and whom their players have blocked. */
  readonly #open = new Map<string, { match: Match; tickets: Ticket[] }>();
  /** By settings: a player of the last pair, until their game starts. */
  readonly #starting = new Map<string, string>();

  constructor(challenges: Challenges, matches: MatchRegistry) {
    this.#challenges = challenges;
    this.#matches = matches;
  }

  has(name: string): boolean {
    return this.#byName.has(name);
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
    const queue = this.#queues.get(key) ?? new Set();
    for (const other of queue) {
      if (!mayMeet(ticket, other)) continue;
      this.#remove(other);
      for (const [each, name] of this.#starting)
        if (!this.#challenges.isBusy(name)) this.#starting.delete(each);
      this.#starting.set(key, player.name);
      this.#challenges.pair([other, ticket], draw, (match) => {
        if (this.#starting.get(key) === player.name) this.#starting.delete(key);
        for (const [each, { match: earlier }] of this.#open) if (earlier.isOver) this.#open.delete(each);
        if (match.mode.admitsLatecomers) this.#open.set(key, { match, tickets: [other, ticket] });
      });
      return;
    }
    this.#queues.set(key, queue.add(ticket));
    this.#byName.set(player.name, ticket);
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

  #joinRunning(key: string, ticket: Ticket): boolean {
    const { player, replier } = ticket;
    const running = this.#open.get(key);
    if (!running) return false;
    const { match, tickets } = running;
    if (match.remainingMs < WORTH_JOINING_MS || match.seatOf(player.name) >= 0) return false;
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

  #remove(ticket: Ticket): void {
    const key = settingsKey(ticket.draw.settings);
    const queue = this.#queues.get(key);
    queue?.delete(ticket);
    if (queue?.size === 0) this.#queues.delete(key);
    this.#byName.delete(ticket.player.name);
  }
}

function mayMeet(a: Ticket, b: Ticket): boolean {
  return !a.blocked.has(fold(b.player.name)) && !b.blocked.has(fold(a.player.name));
}
