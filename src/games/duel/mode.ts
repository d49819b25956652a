import { DEFAULT_SECONDS, DEFAULT_WORDS, MAX_SECONDS } from '../../protocol/messages.js';
import type { GameMode } from '../mode.js';
import { duelBot } from './bot.js';
import { rules } from './rules.js';

export const duel: GameMode = {
  mostPlayers: 2,
  seconds: DEFAULT_SECONDS,
  mostSeconds: MAX_SECONDS,
  timed: 'match',
  words: DEFAULT_WORDS,
  isRated: true,
  version: 1,
  rules,
  bot: duelBot,
};
