import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Cancel } from '../base/clock.js';
import { fold } from '../base/text.js';
import { Lobby } from '../play/lobby.js';
import type { Publish } from '../play/notices.js';
import { Player, type Replier } from '../play/player.js';
import { parseCode } from '../protocol/codes.js';
import { publicError, QuizzleError } from '../protocol/errors.js';
import { EVENTS, type RequestName, type ServerEvent } from '../protocol/messages.js';
import { decodeText, encodePayload } from '../protocol/payload.js';
import type { ParsedRequest } from '../protocol/request.js';
import type { Handler } from '../server/handlers/handler.js';
import { lobbyHandlers } from '../server/handlers/lobby.js';
import type { NodeLocator, RoutingKey } from '../server/node-locator.js';
import type { PresenceServices } from '../server/presence.js';
import { Requester } from '../server/session.js';
import { NODE_ID_LENGTH } from '../storage/redis/keys.js';
import type { LiveMatches } from './live-matches.js';
import type { Bus } from './mesh/bus.js';
import { Claims } from './mesh/claims.js';
import type { ForwardedRequest, ToHome, ToHost } from './mesh/messages.js';

/** How long after leaving a player is led back to their last match, for its report or a rematch. */
const RECENT = { ttl: 600_000, max: 50_000 };
/** A request that has chased its key from node to node this often is handled where it is. */
const MAX_MOVES = 3;
const WAIT_FOR_FRIEND = { looks: 50, everyMs: 10 };
/** A delay of these would count against the players at other nodes. */
const TIMED_EVENTS = new Set<number>([EVENTS.change.type, EVENTS.room.type]);

type Received<Kind> = Extract<ToHost, { kind: Kind }>;

/** A login at any node, as this lobby sees it. */
class HostedPlayer extends Requester {
  readonly home: string;
  readonly connection: Player['connection'] & { isCongested: boolean };
  moves = 0;
  wasTakingPart = false;

  constructor(
    private readonly bus: Bus,
    readonly visit: string,
    { caller }: Received<'enter'>,
  ) {
    super(caller);
    this.home = visit.slice(0, NODE_ID_LENGTH);
    this.connection = {
      isCongested: false,
      send: ({ type, payload }) => {
        this.send({ kind: 'event', visit, type, json: decodeText(payload) });
        if (TIMED_EVENTS.has(type)) bus.hurry();
      },
    };
  }

  send(message: ToHome): void {
    this.bus.send(message, this.home);
  }
}

export type HostedPlayersOptions = PresenceServices & {
  bus: Bus;
  liveLog: LiveMatches;
  publish: Publish;
  isOnline(name: string): boolean;
};

/** This node's lobby, and all who are in it. It sends a player on to the node that has whom or what they ask for. */
export class HostedPlayers implements NodeLocator {
  readonly lobby: Lobby;
  readonly claims: Claims;
  /** While it is set, those who have nothing under way here are sent away. */
  isDraining = false;
  readonly #options: HostedPlayersOptions;
  readonly handlers;
  readonly #byVisit = new Map<string, HostedPlayer>();
  readonly #byPlayer = new Map<Player, HostedPlayer>();
  readonly #recent = new LRUCache<string, true>(RECENT);

  constructor(options: HostedPlayersOptions) {
    this.#options = options;
    this.claims = new Claims(options.bus, (key) => this.#isInUse(key));
    this.lobby = new Lobby({ ...options, deliver: (player, invitation) => this.#invite(player, invitation) });
    this.handlers = lobbyHandlers({ ...options, lobby: this.lobby, locator: this });
  }

  /** Whether a stop would cut anything short that no other node can go on with. */
  get isNeeded(): boolean {
    const { matches, rooms } = this.lobby;
    return (
      [...matches.running.values()].some((match) => !match.isResumable) ||
      [...this.#byPlayer.keys()].some((player) => rooms.has(player))
    );
  }

  receive(message: ToHost): void {
    if (message.kind === 'enter') {
      this.#enter(message);
      return;
    }
    const hosted = this.#byVisit.get(message.visit);
    if (!hosted) return;
    if (message.kind === 'ask') this.#ask(hosted, message);
    else if (message.kind === 'congested') hosted.connection.isCongested = message.isCongested;
    else this.#remove(hosted);
  }

  /** Removes the players whose home is that node, or all of them if no node is named. */
  removeFrom(home?: string): void {
    for (const hosted of this.#byVisit.values())
      if (hosted.home === (home ?? hosted.home)) this.#remove(hosted);
  }

  /** Leads a player to this lobby, which has taken their match over. The match may end before they are back. */
  readonly expect = (name: string): void => {
    this.claims.take({ kind: 'player', name });
    this.#recent.set(name, true);
  };

  sweep(): void {
    const { lobby } = this;
    for (const [player, hosted] of this.#byPlayer) {
      if (!player.isGuest && !this.isDraining) continue;
      const isTakingPart = lobby.isTakingPart(player);
      if (isTakingPart !== hosted.wasTakingPart)
        hosted.send({ kind: 'takingPart', visit: hosted.visit, isTakingPart });
      hosted.wasTakingPart = isTakingPart;
      if (this.isDraining && !isTakingPart) this.#evict(hosted);
    }
    this.claims.releaseUnused();
  }

  claimCode(code: string): void {
    this.claims.take({ kind: 'code', name: code });
  }

  async moveTo(requester: Requester, key: RoutingKey, again: ParsedRequest): Promise<void> {
    const hosted = requester as HostedPlayer;
    const { player, home, visit } = hosted;
    const mayMove = hosted.moves < MAX_MOVES;
    const { claims, lobby } = this;
    const { id } = this.#options.bus;
    if (!player) return;
    // A new queue is opened at its first player's home, so that quick matches publish as the connections do.
    const opensHere = key.kind === 'queue' && (home === id || !mayMove || lobby.isTakingPart(player));
    const owner = await (opensHere ? claims.acquire(key) : this.#ownerOf(key, hosted));
    const node = owner || (key.kind === 'queue' ? home : id);
    if (node === id || claims.holds(key) || !mayMove || hosted.player !== player) return;
    if (player.isOnline && lobby.challenges.isBusy(player.name)) {
      if (key.kind === 'code') throw new QuizzleError('busy', 'finish-match-first');
      return;
    }
    if (key.kind !== 'code' && player.isOnline && lobby.isTakingPart(player))
      throw new QuizzleError('busy', 'leave-room-first');
    hosted.send({ kind: 'moved', visit, node, again: again as ForwardedRequest });
    this.#remove(hosted);
    if (player.isOnline) this.#releasePlayer(player.name);
  }

  /** Two who challenge each other at once pass on the way. Then the first by name waits, and the other comes back. */
  async #ownerOf(key: RoutingKey, { player, moves }: HostedPlayer): Promise<string> {
    const { bus, isOnline } = this.#options;
    const isFirst = moves > 0 && fold(player?.name ?? '') < fold(key.name);
    for (let looks = 1; ; looks++) {
      const owner = await this.claims.ownerOf(key);
      const isOnTheWay = owner ? isFirst && owner !== bus.id : moves > 0 || isOnline(key.name);
      if (key.kind !== 'player' || !isOnTheWay || looks === WAIT_FOR_FRIEND.looks) return owner;
      await sleep(WAIT_FOR_FRIEND.everyMs);
    }
  }

  async #enter(message: Received<'enter'>): Promise<void> {
    const { visit, name, isOnline, match, isOptional } = message;
    const { bus, liveLog } = this.#options;
    const { lobby } = this;
    const hosted = new HostedPlayer(bus, visit, message);
    this.#byVisit.set(visit, hosted);
    while (liveLog.resuming) await liveLog.resuming;
    if (this.#byVisit.get(visit) !== hosted) return;
    const earlier = isOnline && this.#byPlayer.get(lobby.online.get(name) as Player);
    if (earlier) this.#evict(earlier);
    if (isOptional && !this.#isInUse({ kind: 'player', name })) {
      this.#byVisit.delete(visit);
      this.#releasePlayer(name);
      hosted.send({ kind: 'declined', visit });
      return;
    }
    const player = new Player(name, '', isOnline, undefined, hosted.connection);
    hosted.player = player;
    this.#byPlayer.set(player, hosted);
    if (isOnline) this.claims.take({ kind: 'player', name });
    hosted.send({ kind: 'entered', visit, match: lobby.matches.currentOf(name)?.id });
    lobby.arrive(player, match);
  }

  async #ask(
    hosted: HostedPlayer,
    { visit, call, request, moves, isDatagram }: Received<'ask'>,
  ): Promise<void> {
    const { limits, reportBug } = this.#options;
    const reply: Replier<RequestName> = {
      ok: (payload) => hosted.send({ kind: 'reply', visit, call, json: decodeText(encodePayload(payload)) }),
      fail: (error) =>
        hosted.send({ kind: 'refusal', visit, call, error: publicError(error, reportBug).toJSON() }),
    };
    hosted.moves = moves ?? hosted.moves;
    try {
      const player = hosted.anyone();
      const key = routingKeyOf(request, player);
      if (key) await this.moveTo(hosted, key, request);
      // Wrong codes may have been counted at another node.
      if (key?.kind === 'code' && hosted.player) await limits?.codesByAddress.refresh(hosted.network);
      if (hosted.player !== player) return;
      if (isDatagram && request.name === 'respond') {
        this.lobby.challenges.respond(player, request.payload.invitation, request.payload.accept);
        reply.ok({});
      } else
        await (this.handlers[request.name] as Handler<RequestName, Requester>)(
          hosted,
          request.payload,
          reply,
        );
    } catch (error) {
      reply.fail(error);
    }
    if (moves !== undefined) hosted.send({ kind: 'taken', visit });
  }

  #invite(player: Player, invitation: ServerEvent<'invitation'>): Cancel {
    const hosted = this.#byPlayer.get(player) as HostedPlayer;
    const { visit } = hosted;
    let isOut = true;
    hosted.send({ kind: 'invite', visit, invitation });
    return () => {
      if (isOut) hosted.send({ kind: 'invite', visit });
      isOut = false;
    };
  }

  #isInUse({ kind, name }: RoutingKey): boolean {
    const { online, matches, rooms, spectators, matchmaker } = this.lobby;
    if (kind === 'queue') return matchmaker.isOpen(name);
    if (kind === 'code') return rooms.find(name) !== undefined || spectators.knows(name);
    return (
      online.has(name) ||
      matches.currentOf(name) !== undefined ||
      (!this.isDraining && this.#recent.has(name))
    );
  }

  #releasePlayer(name: string): void {
    this.#recent.delete(name);
    this.claims.release({ kind: 'player', name });
  }

  #evict(hosted: HostedPlayer): void {
    hosted.send({ kind: 'evicted', visit: hosted.visit });
    this.#remove(hosted);
  }

  #remove(hosted: HostedPlayer): void {
    const { player } = hosted;
    const { matches } = this.lobby;
    this.#byVisit.delete(hosted.visit);
    hosted.player = undefined;
    if (!player) return;
    this.lobby.depart(player);
    this.#byPlayer.delete(player);
    if (player.isOnline && (matches.currentOf(player.name) ?? matches.previousOf(player.name)))
      this.#recent.set(player.name, true);
  }
}

/** What a request must be in the same lobby with, as far as that shows before it is handled. */
function routingKeyOf({ name, payload }: ForwardedRequest, player: Player): RoutingKey | undefined {
  if (name === 'joinRoom' || name === 'watch') return { kind: 'code', name: parseCode(payload.code).code };
  if (name === 'share' && !player.isOnline) return { kind: 'player', name: player.name };
  if (name !== 'challenge' || payload.name === undefined || payload.later) return undefined;
  return player.isOnline && !player.isGuest ? { kind: 'player', name: payload.name } : undefined;
}
