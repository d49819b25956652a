import type { MatchSettings } from '../domain/challenges/settings.js';
import { reverseOf } from '../protocol/deck-names.js';
import { Challenges } from './challenges.js';
import { MatchRegistry } from './match-registry.js';
import { Matchmaker } from './matchmaker.js';
import type { ServerNotice } from './notices.js';
import type { Player } from './player.js';
import { Rooms } from './rooms/rooms.js';
import type { PlayServices } from './services.js';
import { Spectators } from './spectators.js';

/** The ways in which a lobby lists a player's decks. */
export type DeckQuery = 'closedDecksOf' | 'decksInPlayBy';

/** The other direction holds the same answers. For a built-in deck it has a name of its own. */
function bothWays({ deck, from, to }: MatchSettings): string[] {
  return deck === `${from}-${to}` ? [deck, `${to}-${from}`] : [deck, reverseOf(deck)];
}

/** All that players do together: invitations, matches and rooms. Whoever takes part in one is in the same lobby. */
export class Lobby {
  readonly online = new Map<string, Player>();
  readonly matches: MatchRegistry;
  readonly challenges: Challenges;
  readonly matchmaker: Matchmaker;
  readonly spectators = new Spectators();
  readonly rooms: Rooms;

  constructor(given: PlayServices) {
    const services = { ...given, online: this.online };
    const matches = new MatchRegistry(services);
    const challenges = new Challenges(services, matches, (name) => this.matchmaker.has(name));
    this.matches = matches;
    this.challenges = challenges;
    this.matchmaker = new Matchmaker(challenges, matches, services.clock);
    this.rooms = new Rooms({ ...services, matches, challenges, spectators: this.spectators });
  }

  isTakingPart(player: Player): boolean {
    return (
      this.rooms.has(player) ||
      this.spectators.has(player) ||
      this.matches.currentOf(player.name) !== undefined
    );
  }

  /** The ids of the decks on which they are playing a rated duel or a quiz, and whose answers they may therefore not see. */
  closedDecksOf(account: string): string[] {
    const duel = this.matches.currentOf(account)?.setup.settings;
    return [...(duel?.rated ? [duel] : []), ...this.rooms.quizzesOf(account)].flatMap(bothWays);
  }

  /** The ids of the decks whose answers a match or a room may yet show them. One who has resigned still gets a report. */
  decksInPlayBy(account: string): string[] {
    const running = [...this.matches.running.values()].filter(
      (match) => match.seatOf(account) >= 0 || [...match.spectators].some(({ name }) => name === account),
    );
    return [
      ...running.map(({ setup }) => setup.settings),
      ...this.rooms.settingsOf(account),
      ...this.rooms.quizzesOf(account),
      this.challenges.settingsOf(account),
      this.matchmaker.settingsOf(account),
    ].flatMap((settings) => (settings && !settings.classic ? bothWays(settings) : []));
  }

  /** `match` is the one that their client believes it is in. */
  arrive(player: Player, match: string | undefined): void {
    if (!player.isOnline) return;
    this.online.set(player.name, player);
    this.matches.returned(player, match);
  }

  depart(player: Player): void {
    this.rooms.dropped(player);
    this.spectators.stop(player);
    if (!player.isOnline) return;
    this.online.delete(player.name);
    this.challenges.wentOffline(player);
    this.matchmaker.cancel(player.name);
    this.matches.currentOf(player.name)?.dropped(player.name);
  }

  hear(notice: ServerNotice): void {
    if (notice.kind === 'separated') this.challenges.separated(notice.name, notice.other);
    if (notice.kind !== 'expelled') return;
    this.matches.expel(notice.name, notice.isDeleted);
    this.rooms.expel(notice.name, notice.isDeleted);
  }

  /** Ends every match and room as it stands, and waits until the results are stored. */
  async endAll(): Promise<void> {
    await Promise.all([this.matches.stop(), this.rooms.closeAll()]);
  }

  /** The same, and nothing new can start. */
  stop(): Promise<void> {
    this.challenges.stop();
    this.matchmaker.stop();
    this.rooms.isStopped = true;
    return this.endAll().finally(() => this.matches.close());
  }
}
