import {
  DEFAULT_ROOM_SECONDS,
  DEFAULT_ROOM_WORDS,
  MAX_ROOM_PLAYERS,
  MAX_ROOM_SECONDS,
} from '../../protocol/rooms.js';
import type { GameMode } from '../mode.js';
import { rules } from './rules.js';

/** It needs a room and its host, so it is not in the registry of modes that a challenge can name. */
export const quiz: GameMode = {
  mostPlayers: MAX_ROOM_PLAYERS,
  seconds: DEFAULT_ROOM_SECONDS,
  mostSeconds: MAX_ROOM_SECONDS,
  timed: 'turn',
  words: DEFAULT_ROOM_WORDS,
  version: 1,
  rules,
};
