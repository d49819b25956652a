import { excerpt } from '../base/text.js';
import { inEnglish } from '../i18n/messages.js';
import { QuizzleError } from '../protocol/errors.js';
import { DEFAULT_MODE, type ModeSummary } from '../protocol/games.js';
import type { GameMode } from './mode.js';
import * as registry from './registry.js';
import { modeSummary, modeTitle } from './titles.js';

const MODES = new Map<string, GameMode>(
  Object.entries(registry).sort(
    ([a], [b]) => Number(b === DEFAULT_MODE) - Number(a === DEFAULT_MODE) || a.localeCompare(b),
  ),
);

export function modeNamed(name: string): GameMode {
  const mode = MODES.get(name);
  if (mode) return mode;
  throw new QuizzleError('invalid-request', 'unknown-mode', {
    mode: excerpt(name),
    modes: [...MODES.keys()].join(', '),
  });
}

export function modeSummaries(): ModeSummary[] {
  return Array.from(MODES, ([mode, { mostPlayers, seconds, mostSeconds, timed, board, checkMap }]) => ({
    mode,
    title: inEnglish(modeTitle(mode)),
    summary: inEnglish(modeSummary(mode)),
    ...{ mostPlayers, seconds, mostSeconds, timed },
    hasClassic: board !== undefined,
    hasMap: checkMap !== undefined,
  }));
}
