// The game as the peers play it: the same messages as WordQuizzle's. It stores nothing unless it is given a backend.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { shuffled } from '../../../src/base/random.js';
import {
  type Card,
  DEFAULT_SECONDS,
  DEFAULT_WORDS,
  type EventName,
  type EventPayload,
  INVITATION_MS,
  type Reply,
  type Request,
  type Verdict,
} from '../../../src/protocol/messages.js';
import { hashToken, nameInToken } from '../../../src/server/tokens.js';
import type { UsersDocument } from '../../../src/storage/folder/users-format.js';
import type { Attempt } from '../../../src/words/attempt.js';
import { markedAnswer } from '../../../src/words/marked.js';

/** Where a player's events go. A Socket.IO socket has this shape already. */
export interface EventSink {
  emit<Name extends EventName>(name: Name, payload: EventPayload<Name>): unknown;
}

export interface Player {
  name: string;
  score: number;
  /** By name. */
  friends: Player[];
  tokenHash: string | undefined;
  sink: EventSink | undefined;
  invitation: Invitation | undefined;
  duel: Duel | undefined;
}

interface Invitation {
  id: string;
  from: Player;
  expiry: NodeJS.Timeout;
  onAccepted(reply: Reply<'challenge'>): void;
}

export interface Side {
  player: Player;
  sink?: EventSink;
  points: number;
  attempts: Attempt[];
  /** Of each attempt. */
  times: number[];
}

/** What a peer does beyond passing messages. */
export interface Backend {
  draw(players: Player[]): Card[];
  attemptAt(card: Card, text: string): Attempt;
  save(result: { match: string; cards: Card[]; sides: Side[] }, onSaved: () => void): void;
}

const POINTS: Record<Verdict, number> = { right: 2, wrong: -1, skipped: 0 };
const SETTINGS = { mode: 'duel', deck: 'it-en', words: DEFAULT_WORDS, seconds: DEFAULT_SECONDS, rated: true };

const byName = (a: Player, b: Player) => (a.name < b.name ? -1 : 1);
const readJson = (path = '') => JSON.parse(readFileSync(path, 'utf8'));

const players = playersIn(readJson(process.argv[2]));
export const { cards: deck, levels } = readJson(process.argv[3]) as { cards: Card[]; levels: number[] };

let backend: Backend = {
  draw() {
    const cards: Card[] = [];
    for (const card of shuffled(deck, Math.random)) if (cards.push(card) === SETTINGS.words) break;
    return cards;
  },
  attemptAt({ word, answers }, typed) {
    const text = typed.trim().toLowerCase();
    const isRight = answers.some((answer) => answer.toLowerCase() === text);
    return { word, typed, verdict: text === '' ? 'skipped' : isRight ? 'right' : 'wrong' };
  },
  save: (_result, onSaved) => onSaved(),
};

export function useBackend(given: Backend): void {
  backend = given;
}

export const allPlayers = () => players.values();

function playersIn({ users }: UsersDocument): Map<string, Player> {
  const all = new Map<string, Player>();
  for (const { name, score, tokens } of users) {
    const tokenHash = tokens?.[0]?.hash;
    all.set(name, {
      name,
      score,
      friends: [],
      tokenHash,
      sink: undefined,
      invitation: undefined,
      duel: undefined,
    });
  }
  for (const { name, friends } of users)
    (all.get(name) as Player).friends = friends.map((friend) => all.get(friend) as Player).sort(byName);
  return all;
}

export function playerWith(token: string): Player | undefined {
  const player = players.get(nameInToken(token));
  return player?.tokenHash === hashToken(token) ? player : undefined;
}

export const playerNamed = (name: string) => players.get(name) as Player;

export const score = (player: Player): Reply<'score'> => ({ score: player.score });

export const friends = (player: Player): Reply<'friends'> => ({
  friends: player.friends.map(({ name, sink }) => ({ name, online: sink !== undefined })),
});

export const ranking = (player: Player): Reply<'ranking'> => ({
  ranking: [player, ...player.friends]
    .sort((a, b) => b.score - a.score || byName(a, b))
    .map(({ name, score }) => ({ name, score })),
});

export function challenge(
  from: Player,
  { name }: Request<'challenge'>,
  onAccepted: Invitation['onAccepted'],
) {
  const to = from.friends.find((friend) => friend.name === name);
  if (!to?.sink || to.invitation || to.duel || from.duel) throw new Error(`${name} cannot be challenged.`);
  const id = randomUUID().slice(-12);
  const expiry = setTimeout(() => {
    to.invitation = undefined;
  }, INVITATION_MS);
  to.invitation = { id, from, expiry, onAccepted };
  to.sink.emit('invitation', { invitation: id, from: from.name, expiresInMs: INVITATION_MS, ...SETTINGS });
}

export function accept(to: Player, request: Request<'respond'>): Duel {
  const { invitation } = to;
  if (invitation?.id !== request.invitation) throw new Error('That invitation is not open.');
  clearTimeout(invitation.expiry);
  to.invitation = undefined;
  invitation.onAccepted({ match: invitation.id });
  return new Duel(invitation.id, [invitation.from, to]);
}

/** For a server whose players stay on one connection. */
export function acceptAndSeat(
  to: Player,
  request: Request<'respond'>,
  reply: (payload: object) => void,
): void {
  const duel = accept(to, request);
  reply({});
  for (const player of duel.players) duel.seat(player, player.sink);
}

export class Duel {
  readonly #sides: [Side, Side];
  readonly #cards: Card[];
  #deadline: NodeJS.Timeout | undefined;

  constructor(
    readonly match: string,
    readonly players: [Player, Player],
  ) {
    const sideOf = (player: Player): Side => ({
      player,
      sink: undefined,
      points: 0,
      attempts: [],
      times: [],
    });
    this.#sides = [sideOf(players[0]), sideOf(players[1])];
    for (const player of players) player.duel = this;
    this.#cards = backend.draw(players);
  }

  /** It starts when both are seated. */
  seat(player: Player, sink: EventSink | undefined): void {
    this.#sidesFor(player)[0].sink = sink;
    if (!this.#sides.every((side) => side.sink)) return;
    const remainingMs = SETTINGS.seconds * 1000;
    const players = this.players.map(({ name }) => name);
    const started = {
      match: this.match,
      players,
      remainingMs,
      from: 'it',
      to: 'en',
      letters: '',
      ...SETTINGS,
    };
    this.#deadline = setTimeout(() => this.#end(), remainingMs);
    for (const [seat, side] of this.#sides.entries()) {
      side.sink?.emit('matchStarted', { elapsedMs: 0, seat, ...started });
      this.#ask(side);
    }
  }

  answer(
    player: Player,
    { match, index, text }: Request<'answer'>,
    reply: (payload: Reply<'answer'>) => void,
  ) {
    const [own, other] = this.#sidesFor(player);
    const card = this.#cards[index];
    if (match !== this.match || index !== own.attempts.length || !card)
      throw new Error('That was not asked.');
    const attempt = backend.attemptAt(card, text);
    const answered = own.attempts.push(attempt);
    own.times.push(Date.now());
    own.points += POINTS[attempt.verdict];
    reply(markedAnswer(attempt, card, own.points));
    const status = answered === SETTINGS.words ? 'finished' : 'playing';
    if (status === 'finished' && other.attempts.length === SETTINGS.words) return this.#end();
    this.#ask(own);
    const seat = this.#sides.indexOf(own);
    other.sink?.emit('progress', { match, seat, name: player.name, answered, points: own.points, status });
  }

  #sidesFor(player: Player): [own: Side, other: Side] {
    const [first, second] = this.#sides;
    return first.player === player ? [first, second] : [second, first];
  }

  #ask({ sink, attempts: { length: index } }: Side): void {
    const card = this.#cards[index];
    if (card) sink?.emit('question', { match: this.match, index, word: card.word });
  }

  #end(): void {
    clearTimeout(this.#deadline);
    backend.save({ match: this.match, cards: this.#cards, sides: this.#sides }, () => this.#report());
  }

  #report(): void {
    const players = this.#sides.map(({ player, points, attempts }) => {
      const count = (wanted: Verdict) => attempts.filter(({ verdict }) => verdict === wanted).length;
      const [right, wrong] = [count('right'), count('wrong')];
      return { name: player.name, points, right, wrong, unanswered: SETTINGS.words - right - wrong };
    });
    const [first, second] = this.#sides;
    const { mode, deck, rated } = SETTINGS;
    const endedAt = new Date().toISOString();
    const winner = first.points === second.points ? undefined : Number(second.points > first.points);
    for (const [seat, { player, sink, points, attempts }] of this.#sides.entries()) {
      const lead = points - this.#sidesFor(player)[1].points;
      const outcome = lead > 0 ? 'won' : lead < 0 ? 'lost' : 'draw';
      const missed = this.#cards
        .map((card, index) => {
          const given = attempts[index];
          if (given?.verdict === 'right') return undefined;
          return given?.verdict === 'wrong' ? { typed: given.typed, ...card } : card;
        })
        .filter((card) => card !== undefined);
      player.score += points;
      player.duel = undefined;
      sink?.emit('matchEnded', {
        match: this.match,
        mode,
        deck,
        endedAt,
        reason: 'finished',
        outcome,
        players,
        seat,
        winner,
        rated,
        score: player.score,
        missed,
      });
    }
  }
}
