import type { Cancel } from '../../base/clock.js';
import { modeNamed } from '../../games/modes.js';
import { type Explanation, explanation, publicError, QuizzleError } from '../../protocol/errors.js';
import type { CommandTarget } from '../../protocol/rooms.js';
import type { Challenges } from '../challenges.js';
import { newMatchId } from '../codes.js';
import type { Match } from '../match.js';
import type { MatchRegistry } from '../match-registry.js';
import { drawRequestFor, type MatchRequest, wordsFor } from '../match-request.js';
import { participantOf } from '../match-setup.js';
import type { Player } from '../player.js';
import type { LobbyServices } from '../services.js';
import type { Spectators } from '../spectators.js';
import type { Activity, Member, Room } from './room.js';

/** How long a room waits for a host who has lost their connection. */
export const HOST_AWAY_MS = 600_000;
/** A room's results are read together, so their number has a limit. */
const MAX_GAMES = 200;

export interface RoomServices extends LobbyServices {
  matches: MatchRegistry;
  challenges: Challenges;
  spectators: Spectators;
}

/** Game after game of one mode. Each is an ordinary match, which the host starts. */
export class GamesActivity implements Activity {
  readonly roomsPerHost = 1;
  saving: Promise<void> | undefined;
  readonly #services: RoomServices;
  readonly #room: Room;
  readonly #request: MatchRequest & { hostPlays: boolean };
  #match: Match | undefined;
  #games = 0;
  #cancelClosing: Cancel | undefined;

  constructor(services: RoomServices, room: Room, request: MatchRequest & { hostPlays: boolean }) {
    this.#services = services;
    this.#room = room;
    this.#request = request;
  }

  /** A place is kept for whoever has dropped out of the running game. */
  holdsPlace(member: Member): boolean {
    return member.player !== undefined || this.#isPlaying(member);
  }

  admit(): void {
    if (this.#players.length >= modeNamed(this.#request.mode).mostPlayers)
      throw new QuizzleError('busy', 'room-full');
  }

  connected(member: Member, player: Player): void {
    const { matches, challenges, spectators } = this.#services;
    if (member === this.#room.host) this.#cancelClosing?.();
    this.#show();
    const match = this.#match;
    if (!match || match.isOver || match.spectators.has(player) || challenges.isBusy(member.account)) return;
    try {
      if (this.#players.includes(member) && match.seatOf(member.account) < 0) {
        matches.admit(match, player, participantOf(player, member.nickname));
        member.hasPlayed = true;
        return;
      }
    } catch (error) {
      // This game has no room for them, so they watch it and play in the next.
      if (!(error instanceof QuizzleError)) throw error;
    }
    spectators.start(player, match);
  }

  disconnected(member: Member): void {
    const room = this.#room;
    if (member === room.host)
      this.#cancelClosing = this.#services.clock.after(HOST_AWAY_MS, () =>
        room.close(explanation('host-gone')),
      );
    this.#show();
  }

  /** The room goes with its host, though a running game is played out. */
  left(member: Member, player: Player | undefined, removal?: Explanation): void {
    const { matches, spectators, store, reportBug } = this.#services;
    const match = this.#match;
    if (player) spectators.stop(player);
    if (removal)
      this.saving = store
        .removeFromResults(this.#room.stored.code, member.account)
        .catch((error) => void publicError(error, reportBug));
    // They see no more of the game, and should not be left to wait for its end.
    if (match && removal)
      player?.tell({ event: 'matchCalledOff', match: match.id, code: 'refused', ...removal });
    if (match && this.#isPlaying(member)) matches.resign(member.account, match);
    if (member === this.#room.host) this.#room.close(explanation('host-closed-room'));
    else this.#show();
  }

  answer(): void {
    throw new QuizzleError('unknown-room', 'not-in-quiz');
  }

  async run(command: string, { match }: CommandTarget): Promise<void> {
    // An `end` for a game that is over must not close the room, or end the next game.
    if (command === 'end' && match !== undefined && match !== this.#match?.id) return;
    if (command === 'next') await this.#startGame();
    else if (command !== 'end') throw new QuizzleError('invalid-request', 'command-for-quiz', { command });
    else if (this.#match) await this.#match.stop(true);
    else await this.#room.close(explanation('host-closed-room'));
  }

  lockChanged(): void {
    this.#show();
  }

  stop(): void {
    this.#cancelClosing?.();
  }

  /** The members who will play the next game, if they are there for it. */
  get #players(): Member[] {
    const { members, host } = this.#room;
    return [...members.values()].filter((each) =>
      each === host ? this.#request.hostPlays : this.holdsPlace(each),
    );
  }

  #isPlaying({ account }: Member): boolean {
    return this.#match !== undefined && this.#services.matches.currentOf(account) === this.#match;
  }

  async #startGame(): Promise<void> {
    const services = this.#services;
    const { store, matches, challenges, spectators } = services;
    const room = this.#room;
    const ready = () => {
      if (this.#match) throw new QuizzleError('busy', 'game-running');
      if (this.#games === MAX_GAMES)
        throw new QuizzleError('quota-exceeded', 'too-many-games', { most: MAX_GAMES });
      const free = this.#players.flatMap(({ account, player, nickname }) =>
        player && !challenges.isBusy(account) ? participantOf(player, nickname) : [],
      );
      if (free.length < 2) throw new QuizzleError('refused', 'too-few-players');
      return free;
    };
    ready();
    const draw = await store.drawForAnyone(drawRequestFor(services, room.host.account, this.#request));
    const words = await wordsFor(services, draw, () => !room.isClosed);
    const origin = { kind: 'room' as const, code: room.stored.code };
    const match = matches.start({
      ...words,
      match: newMatchId(),
      settings: draw.settings,
      participants: ready(),
      origin,
    });
    this.#games++;
    for (const account of match.accounts) (room.members.get(account) as Member).hasPlayed = true;
    this.#setMatch(match);
    match.onEnd(() => this.#setMatch(undefined));
    if (!this.#request.hostPlays && room.host.player) spectators.start(room.host.player, match);
  }

  #setMatch(match: Match | undefined): void {
    this.#match = match;
    this.#room.notePhase(match ? 'playing' : 'lobby');
    this.#show();
  }

  #show(): void {
    const { stored, host, members, isLocked } = this.#room;
    const { mode, classic } = this.#request;
    const view = {
      event: 'gameRoom' as const,
      code: stored.code,
      mode,
      classic,
      host: host.nickname,
      players: this.#players.map(({ nickname }) => nickname),
      left: [...members.values()].flatMap((each) =>
        each.hasPlayed && each !== host && !this.holdsPlace(each) ? each.nickname : [],
      ),
      mostPlayers: modeNamed(mode).mostPlayers,
      locked: isLocked,
      match: this.#match?.id,
    };
    for (const member of members.values()) member.player?.tell({ ...view, isHost: member === host });
  }
}
