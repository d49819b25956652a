import { readFileSync } from 'node:fs';
import type { Random } from '../base/random.js';
import type { Proposal } from '../domain/challenges/match-setup.js';
import { modeNamed } from '../games/modes.js';
import { modeTitle } from '../games/titles.js';
import { inEnglish } from '../i18n/messages.js';
import { QuizzleError } from '../protocol/errors.js';
import type { CheckedRequest } from '../protocol/messages.js';
import type { Dealer } from '../translate/dealer.js';

export type Wishes = CheckedRequest<'quick'>;

const usualMaps = new Map<string, string>();

/** Checks what a player asks for against its mode, which fills in the rest. */
export function propose(
  { dealer, random }: { dealer: Dealer; random: Random },
  user: string,
  wishes: Wishes,
): Proposal {
  const { deck, level, words, classic, map } = wishes;
  const mode = modeNamed(wishes.mode);
  const title = inEnglish(modeTitle(wishes.mode));
  const { mostSeconds, checkMap } = mode;
  const { seconds = mode.seconds } = wishes;
  let fault: string | undefined;
  if (classic && !mode.board) fault = `${title} has no classic version: it is all words.`;
  else if (map !== undefined && !checkMap) fault = `${title} takes no map.`;
  else if (seconds > mostSeconds) fault = `${title} takes ${mostSeconds} seconds at most.`;
  if (fault) throw new QuizzleError('invalid-request', fault);
  if (map !== undefined) checkMap?.(map);
  return {
    user,
    deck,
    level,
    words,
    usualWords: mode.words,
    mode: wishes.mode,
    classic: classic || undefined,
    map: map ?? (checkMap && usualMapOf(wishes.mode, checkMap)),
    seconds,
    mayBeRated: mode.isRated,
    offersChoices: mode.offersChoices,
    seed: random(),
    translatesAll: dealer.translatesAll,
  };
}

function usualMapOf(mode: string, check: (text: string) => void): string {
  let text = usualMaps.get(mode);
  if (text === undefined) {
    text = readFileSync(new URL(`../data/maps/${mode}.txt`, import.meta.url), 'utf8');
    check(text);
    usualMaps.set(mode, text);
  }
  return text;
}
