import type { Random } from '../base/random.js';
import type { Difficulty, ModeSummary } from '../protocol/games.js';
import type { BoardMode } from './board-mode.js';
import type { Bot, Rules, Setup } from './rules.js';

/** All that the server, the terminal and the page need to know of one way to play. */
export interface GameMode<Board = unknown, Change = unknown>
  extends Pick<ModeSummary, 'mostPlayers' | 'seconds' | 'mostSeconds' | 'timed'> {
  rules: Rules;
  /** Goes up whenever the same seed and actions would play out differently, which retires older replays. */
  version: number;
  /** How many cards are dealt unless a challenge says. */
  words: number;
  /** Whether its points go onto scores, and so whether a friend can play their turn later. */
  isRated?: true;
  /** It moves on by ticks. If the server stalls, its clock loses that time instead of racing to catch up. */
  isRealTime?: true;
  offersChoices?: true;
  admitsLatecomers?: true;
  /** Throws if the text is no map for this mode, whose usual one is `data/maps/MODE.txt`. */
  checkMap?(text: string): void;
  /** For a bot that has nothing to work out. That of a board runs in a worker. */
  bot?(setup: Setup, random: Random, difficulty: Difficulty): Bot;
  board?: BoardMode<Board, Change>;
}
