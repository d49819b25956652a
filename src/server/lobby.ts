import { Challenges, type ChallengesOptions } from './challenges.js';
import { GameRooms } from './game-rooms.js';
import { Matches, type MatchesOptions } from './matches.js';
import type { News } from './news.js';
import { Quick } from './quick.js';
import { Rooms } from './rooms.js';
import type { Player } from './session.js';
import { Watching } from './watching.js';

export type LobbyOptions = Omit<
  MatchesOptions & ChallengesOptions,
  'present' | 'watching' | 'matches' | 'isSeeking'
>;

/** All that players do together: invitations, matches and rooms. Whoever takes part in one is in the same lobby. */
export class Lobby {
  /** Those who are online, by name. */
  readonly present = new Map<string, Player>();
  readonly matches: Matches;
  readonly challenges: Challenges;
  readonly quick: Quick;
  readonly watching = new Watching();
  readonly rooms: Rooms;
  readonly gameRooms: GameRooms;

  constructor(options: LobbyOptions) {
    const { present, watching } = this;
    const matches = new Matches({ ...options, present, watching });
    const isSeeking = (name: string) => this.quick.has(name);
    const challenges = new Challenges({ ...options, present, matches, isSeeking });
    this.matches = matches;
    this.challenges = challenges;
    this.quick = new Quick(challenges, matches);
    this.gameRooms = new GameRooms({ ...options, matches, challenges, watching });
    this.rooms = new Rooms(options);
  }

  isTakingPart(player: Player): boolean {
    const { rooms, gameRooms, watching, matches } = this;
    return (
      rooms.isPlaying(player) ||
      gameRooms.has(player) ||
      watching.has(player) ||
      matches.isPlaying(player.name)
    );
  }

  /** `match` is the one that their client believes it is in. */
  arrive(player: Player, match: string | undefined): void {
    if (!player.isOnline) return;
    this.present.set(player.name, player);
    this.matches.returned(player, match);
  }

  depart(player: Player): void {
    this.rooms.dropped(player);
    this.gameRooms.dropped(player);
    this.watching.stop(player);
    if (!player.isOnline) return;
    this.present.delete(player.name);
    this.challenges.left(player);
    this.quick.cancel(player.name);
    this.matches.tableOf(player.name)?.dropped(player.name);
  }

  hear(news: News): void {
    if (news.kind === 'parted') this.challenges.parted(news.name, news.other);
    if (news.kind !== 'expelled') return;
    this.matches.expel(news.name, news);
    this.rooms.expel(news.name);
    this.gameRooms.expel(news.name);
  }

  stop(): Promise<void> {
    this.challenges.stop();
    this.quick.stop();
    this.rooms.stop();
    this.gameRooms.stop();
    return this.matches.stop();
  }
}
