import { DIRECTIONS, type Direction, OFF_GRID } from '../../src/games/grid.js';
import { modeNamed } from '../../src/games/modes.js';
import { GRID, type Board as SnakeBoard } from '../../src/games/snake/board.js';
import type { Board as TanksBoard } from '../../src/games/tanks/board.js';
import type { Card } from '../../src/protocol/messages.js';
import type { Client } from '../clients/client.js';

type Board = SnakeBoard | TanksBoard;

/** Of the ticks. At ten ticks a second, a tank is given three orders a second, and an answer every five. */
const SHARE = { ordering: 0.3, firing: 0.2, answering: 0.02 };

/** A room whose players play game after game. One board is kept for them all, from the last seat's events. */
export class Gamers {
  ticks = 0;
  moves = 0;
  /** For each game, how long after the game's start each tick came, less the time at which it was due. */
  delays: number[][] = [];
  readonly #players: Client[];
  readonly #answers: Map<string, string | undefined>;
  readonly #questions: ({ index: number; word: string } | undefined)[] = [];
  #match = '';
  #board: Board | undefined;

  /** The host is the first of the players. */
  constructor(players: Client[], mode: string, cards: Card[]) {
    this.#players = players;
    this.#answers = new Map(cards.map(({ word, answers }) => [word, answers[0]]));
    const observer = players.at(-1) as Client;
    const rules = modeNamed(mode).board;
    for (const [seat, player] of players.entries()) {
      // A move can cross with the end of the game, or with a hit.
      player.expectedRefusal = 'unknown-match';
      player.on('question', (question) => {
        this.#questions[seat] = question;
      });
    }
    observer.on('board', ({ match, board }) => {
      this.#match = match;
      this.#board = board as Board;
      this.delays.push([]);
    });
    observer.on('change', ({ change }) => {
      const board = rules?.apply(this.#board, change) as Board;
      this.#board = board;
      if ('tick' in change) this.#ticked(board);
    });
    observer.on('matchEnded', () => this.start());
  }

  start(): void {
    this.#players[0]?.send('runRoom', { command: 'next' }, () => {});
  }

  resetCounts(): void {
    this.ticks = 0;
    this.moves = 0;
    this.delays = [[]];
    for (const player of this.#players) player.bytes = 0;
  }

  #ticked(board: Board): void {
    this.ticks++;
    this.delays.at(-1)?.push(performance.now() - board.tick * board.tickMs);
    const match = this.#match;
    const moves = 'snakes' in board ? turnsOn(board) : ordersOn(board);
    for (const [seat, player] of this.#players.entries()) {
      const [move, question] = [moves[seat], this.#questions[seat]];
      if (move) {
        this.moves++;
        player.send('move', { match, move }, () => {});
      }
      if (question && Math.random() < SHARE.answering) {
        this.#questions[seat] = undefined;
        const text = this.#answers.get(question.word) ?? '';
        player.send('answer', { match, index: question.index, text }, () => {});
      }
    }
  }
}

/** Each heads for a piece of food, round whatever is in the way. */
function turnsOn({ snakes, food }: SnakeBoard): (Direction | undefined)[] {
  const taken = new Uint8Array(GRID.cells.length);
  for (const { body } of snakes) for (const cell of body) taken[cell] = 1;
  return snakes.map(({ body: [head], heading, waits }, seat) => {
    if (head === undefined || waits > 0) return undefined;
    const goal = food[seat % food.length]?.at ?? 0;
    const cost = (direction: Direction) => {
      const cell = GRID.next(head, direction);
      return cell === OFF_GRID || taken[cell] ? Number.POSITIVE_INFINITY : GRID.distance(cell, goal);
    };
    const best = DIRECTIONS.reduce((a, b) => (cost(b) < cost(a) ? b : a), heading);
    return best === heading ? undefined : best;
  });
}

function ordersOn({ tanks }: TanksBoard): (string | undefined)[] {
  return tanks.map(({ isOut, heading }) => {
    if (isOut || Math.random() >= SHARE.ordering) return undefined;
    if (Math.random() < SHARE.firing) return 'fire';
    return DIRECTIONS[Math.floor(Math.random() * 2 * DIRECTIONS.length)] ?? heading;
  });
}
