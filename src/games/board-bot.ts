import { seeded } from '../base/random.js';
import type { ServerEvent } from '../protocol/messages.js';
import { Mirror } from './mirror.js';
import { modeNamed } from './modes.js';
import type { BotMove } from './rules.js';

const REMEMBERS = 0.8;

export interface BotBrief {
  mode: string;
  seat: number;
  /** What it has studied, as a player has: words with a translation each, in no telling order. */
  vocabulary: [word: string, translation: string][];
  /** Its own, not the match's. */
  seed: number;
}

/** A bot that plays as any client does, from the events that its seat is sent. */
export function boardBot({ mode: name, seat, vocabulary, seed }: BotBrief): (event: ServerEvent) => BotMove {
  const mode = modeNamed(name);
  const random = seeded(seed);
  const remembered = new Map(vocabulary.filter(() => random() < REMEMBERS));
  const mind = mode.board?.bot((word) => remembered.get(word), random);
  const mirror = new Mirror(mode, { seat, elapsedMs: 0 });
  return (event) => {
    mirror.take(event);
    const { sight } = mirror;
    return sight && mind?.think(sight);
  };
}
