import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Cancel } from '../base/clock.js';
import { fold } from '../base/text.js';
import { publicError, QuizzleError } from '../protocol/errors.js';
import type { RequestName, ServerEvent } from '../protocol/messages.js';
import { decodeText, encodePayload } from '../protocol/payload.js';
import type { ParsedRequest } from '../protocol/request.js';
import { lettersOf } from '../server/codes.js';
import type { Directory, Place } from '../server/directory.js';
import type { Handler } from '../server/handlers/handler.js';
import { lobbyHandlers } from '../server/handlers/lobby.js';
import { Lobby } from '../server/lobby.js';
import type { Spread } from '../server/news.js';
import { Player, type Replier, Requester } from '../server/session.js';
import type { CommunityOptions } from '../server/sole-community.js';
import { NODE_ID_LENGTH } from '../storage/redis/keys.js';
import type { MatchJournal } from './match-journal.js';
import type { Bus } from './mesh/bus.js';
import { Claims } from './mesh/claims.js';
import type { ToHome, ToHost, Wish } from './mesh/messages.js';

/** How long after leaving a player is led back to their last match, for its report or a rematch. */
const RECENT = { ttl: 600_000, max: 50_000 };
/** A request that has chased its place from node to node this often is met where it is. */
const MAX_MOVES = 3;
const WAIT_FOR_FRIEND = { looks: 50, everyMs: 10 };

type Told<Kind> = Extract<ToHost, { kind: Kind }>;

/** A login at any node, as this lobby sees it. */
class Visitor extends Requester {
  readonly home: string;
  readonly line: Player['connection'] & { isCongested: boolean };
  moves = 0;
  wasTakingPart = false;

  constructor(
    private readonly bus: Bus,
    readonly visit: string,
    { caller }: Told<'enter'>,
  ) {
    // Their home holds their later requests back.
    super({ caller, holdFor: (work) => work });
    this.home = visit.slice(0, NODE_ID_LENGTH);
    this.line = {
      isCongested: false,
      send: ({ type, payload }) => this.send({ kind: 'event', visit, type, json: decodeText(payload) }),
    };
  }

  send(message: ToHome): void {
    this.bus.send(message, this.home);
  }
}

export type VisitorsOptions = CommunityOptions & {
  bus: Bus;
  journal: MatchJournal;
  spread: Spread;
  isOnline(name: string): boolean;
};

/** This node's lobby, and all who are in it. It sends a player on to the node that has whom or what they ask for. */
export class Visitors implements Directory {
  readonly lobby: Lobby;
  readonly claims: Claims;
  /** From then on, those who have nothing under way here are sent away. */
  isDraining = false;
  readonly #options: VisitorsOptions;
  readonly handlers;
  readonly #byVisit = new Map<string, Visitor>();
  readonly #byPlayer = new Map<Player, Visitor>();
  readonly #recent = new LRUCache<string, true>(RECENT);

  constructor(options: VisitorsOptions) {
    this.#options = options;
    this.claims = new Claims(options.bus, (place) => this.#isInUse(place));
    this.lobby = new Lobby({ ...options, deliver: (player, invitation) => this.#invite(player, invitation) });
    this.handlers = lobbyHandlers({ ...options, lobby: this.lobby, directory: this });
  }

  /** Whether a stop would cut anything short that no other node can go on with. */
  get isNeeded(): boolean {
    const { matches, rooms, gameRooms } = this.lobby;
    return (
      matches.tables.some((table) => !table.isJournaled) ||
      [...this.#byPlayer.keys()].some((player) => rooms.isPlaying(player) || gameRooms.has(player))
    );
  }

  receive(message: ToHost): void {
    if (message.kind === 'enter') {
      this.#enter(message);
      return;
    }
    const visitor = this.#byVisit.get(message.visit);
    if (!visitor) return;
    if (message.kind === 'ask') this.#ask(visitor, message);
    else if (message.kind === 'congested') visitor.line.isCongested = message.isCongested;
    else this.#remove(visitor);
  }

  /** All of them, if no node is named. */
  removeFrom(home?: string): void {
    for (const visitor of this.#byVisit.values())
      if (visitor.home === (home ?? visitor.home)) this.#remove(visitor);
  }

  /** For a player whose match this lobby has taken over. It may end before they are back. */
  readonly expect = (name: string): void => {
    this.claims.take({ kind: 'player', name });
    this.#recent.set(name, true);
  };

  sweep(): void {
    const { lobby } = this;
    for (const [player, visitor] of this.#byPlayer) {
      if (!player.isGuest && !this.isDraining) continue;
      const isTakingPart = lobby.isTakingPart(player);
      if (isTakingPart !== visitor.wasTakingPart)
        visitor.send({ kind: 'takingPart', visit: visitor.visit, isTakingPart });
      visitor.wasTakingPart = isTakingPart;
      if (this.isDraining && !isTakingPart) this.#evict(visitor);
    }
    this.claims.releaseUnused();
  }

  async reserve(code: string): Promise<boolean> {
    return (await this.claims.acquire({ kind: 'code', name: code })) === this.#options.bus.id;
  }

  async meet(requester: Requester, place: Place, again: ParsedRequest): Promise<void> {
    const visitor = requester as Visitor;
    const { player, home, visit } = visitor;
    const mayMove = visitor.moves < MAX_MOVES;
    const { claims, lobby } = this;
    const { id } = this.#options.bus;
    if (!player) return;
    // A new queue is opened at its first player's home, so that quick matches spread as the connections do.
    const opensHere = place.kind === 'queue' && (home === id || !mayMove || lobby.isTakingPart(player));
    const owner = await (opensHere ? claims.acquire(place) : this.#ownerOf(place, visitor));
    const node = owner || (place.kind === 'queue' ? home : id);
    if (node === id || claims.holds(place) || !mayMove || visitor.player !== player) return;
    if (player.isOnline && lobby.challenges.isBusy(player.name)) {
      if (place.kind === 'code') throw new QuizzleError('busy', 'Finish your own match first.');
      return;
    }
    if (place.kind !== 'code' && player.isOnline && lobby.isTakingPart(player))
      throw new QuizzleError('busy', 'Leave the room, or stop watching, first.');
    visitor.send({ kind: 'moved', visit, node, again: again as Wish });
    this.#remove(visitor);
    if (player.isOnline) this.#letGo(player.name);
  }

  /** Two who challenge each other at once pass on the way. Then the first by name waits, and the other comes back. */
  async #ownerOf(place: Place, { player, moves }: Visitor): Promise<string> {
    const { bus, isOnline } = this.#options;
    const isFirst = moves > 0 && fold(player?.name ?? '') < fold(place.name);
    for (let looks = 1; ; looks++) {
      const owner = await this.claims.ownerOf(place);
      const isOnTheWay = owner ? isFirst && owner !== bus.id : moves > 0 || isOnline(place.name);
      if (place.kind !== 'player' || !isOnTheWay || looks === WAIT_FOR_FRIEND.looks) return owner;
      await sleep(WAIT_FOR_FRIEND.everyMs);
    }
  }

  async #enter(message: Told<'enter'>): Promise<void> {
    const { visit, name, isOnline, match, isOptional } = message;
    const { bus, journal } = this.#options;
    const { lobby } = this;
    const visitor = new Visitor(bus, visit, message);
    this.#byVisit.set(visit, visitor);
    while (journal.adopting) await journal.adopting;
    if (this.#byVisit.get(visit) !== visitor) return;
    const earlier = isOnline && this.#byPlayer.get(lobby.present.get(name) as Player);
    if (earlier) this.#evict(earlier);
    if (isOptional && !this.#isInUse({ kind: 'player', name })) {
      this.#byVisit.delete(visit);
      this.#letGo(name);
      visitor.send({ kind: 'declined', visit });
      return;
    }
    const player = new Player(name, '', isOnline, undefined, visitor.line);
    visitor.player = player;
    this.#byPlayer.set(player, visitor);
    if (isOnline) this.claims.take({ kind: 'player', name });
    visitor.send({ kind: 'entered', visit, match: lobby.matches.tableOf(name)?.id });
    lobby.arrive(player, match);
  }

  async #ask(visitor: Visitor, { visit, call, request, moves, isDatagram }: Told<'ask'>): Promise<void> {
    const { limits, reportBug } = this.#options;
    const reply: Replier<RequestName> = {
      ok: (payload) => visitor.send({ kind: 'reply', visit, call, json: decodeText(encodePayload(payload)) }),
      fail: (error) =>
        visitor.send({ kind: 'refusal', visit, call, error: publicError(error, reportBug).toJSON() }),
    };
    visitor.moves = moves ?? visitor.moves;
    try {
      const player = visitor.anyone();
      const place = placeOf(request, player);
      if (place) await this.meet(visitor, place, request);
      // Wrong codes may have been counted at another node.
      if (place?.kind === 'code' && visitor.player) await limits?.codesByAddress.refresh(visitor.network);
      if (visitor.player !== player) return;
      if (isDatagram && request.name === 'respond') {
        this.lobby.challenges.respond(player, request.payload.invitation, request.payload.accept);
        reply.ok({});
      } else
        await (this.handlers[request.name] as Handler<RequestName, Requester>)(
          visitor,
          request.payload,
          reply,
        );
    } catch (error) {
      reply.fail(error);
    }
    if (moves !== undefined) visitor.send({ kind: 'taken', visit });
  }

  #invite(player: Player, invitation: ServerEvent<'invitation'>): Cancel {
    const visitor = this.#byPlayer.get(player) as Visitor;
    const { visit } = visitor;
    let isOut = true;
    visitor.send({ kind: 'invite', visit, invitation });
    return () => {
      if (isOut) visitor.send({ kind: 'invite', visit });
      isOut = false;
    };
  }

  #isInUse({ kind, name }: Place): boolean {
    const { present, matches, rooms, gameRooms, watching, quick } = this.lobby;
    if (kind === 'queue') return quick.isOpen(name);
    if (kind === 'code') return rooms.exists(name) || gameRooms.exists(name) || watching.knows(name);
    return present.has(name) || matches.isPlaying(name) || (!this.isDraining && this.#recent.has(name));
  }

  #letGo(name: string): void {
    this.#recent.delete(name);
    this.claims.release({ kind: 'player', name });
  }

  #evict(visitor: Visitor): void {
    visitor.send({ kind: 'evicted', visit: visitor.visit });
    this.#remove(visitor);
  }

  #remove(visitor: Visitor): void {
    const { player } = visitor;
    const { matches } = this.lobby;
    this.#byVisit.delete(visitor.visit);
    visitor.player = undefined;
    if (!player) return;
    this.lobby.depart(player);
    this.#byPlayer.delete(player);
    if (player.isOnline && (matches.tableOf(player.name) ?? matches.lastTableOf(player.name)))
      this.#recent.set(player.name, true);
  }
}

/** What a request must be in the same lobby with, as far as that shows before it is handled. */
function placeOf({ name, payload }: Wish, player: Player): Place | undefined {
  if (name === 'joinRoom' || name === 'watch') return { kind: 'code', name: lettersOf(payload.code) };
  if (name === 'share' && !player.isOnline) return { kind: 'player', name: player.name };
  if (name !== 'challenge' || payload.name === undefined || payload.later) return undefined;
  return player.isOnline && !player.isGuest ? { kind: 'player', name: payload.name } : undefined;
}
