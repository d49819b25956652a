import type { Contest } from './contest.js';
import { duel } from './duel/rules.js';
import type { Game } from './game.js';

/** By the name of the mode. */
export const GAMES = new Map<string, Game<Contest>>([['duel', duel]]);
