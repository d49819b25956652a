import { seeded } from '../base/random.js';
import type { Difficulty } from '../protocol/games.js';
import type { ServerEvent } from '../protocol/messages.js';
import { Mirror } from './mirror.js';
import { modeNamed } from './modes.js';
import type { BotMove } from './rules.js';

const REMEMBERS = { easy: 0.5, medium: 0.7, hard: 0.9 };

export interface BotSetup {
  mode: string;
  seat: number;
  difficulty: Difficulty;
  /** The match's words with a translation each, sorted so that their order gives nothing away. */
  vocabulary: [word: string, translation: string][];
  /** The bot has a seed of its own, since the match's would tell it what is to come. */
  seed: number;
}

/** A bot that plays as any client does, from the events that its seat is sent. */
export function boardBot({
  mode: name,
  seat,
  difficulty,
  vocabulary,
  seed,
}: BotSetup): (event: ServerEvent) => BotMove {
  const mode = modeNamed(name);
  const random = seeded(seed);
  const remembered = new Map(vocabulary.filter(() => random() < REMEMBERS[difficulty]));
  const strategy = mode.board?.bot((word) => remembered.get(word), random, difficulty);
  const mirror = new Mirror(mode, { seat, elapsedMs: 0 });
  return (event) => {
    mirror.take(event);
    const { sight } = mirror;
    return sight && strategy?.think(sight);
  };
}
