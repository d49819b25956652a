import { readFileSync } from 'node:fs';
import { inSlices } from '../base/work.js';
import type { Draw, DrawRequest } from '../domain/challenges/draw-operations.js';
import { choicesFor } from '../games/choices.js';
import type { GameMode } from '../games/mode.js';
import { modeNamed } from '../games/modes.js';
import { modeTitle } from '../games/titles.js';
import { Sender } from '../net/sender.js';
import { QuizzleError } from '../protocol/errors.js';
import type { CheckedRequest } from '../protocol/messages.js';
import { judgingFor } from '../workers/lexicons.js';
import type { Words } from './match-setup.js';
import type { PlayServices } from './services.js';

/** The match that a player asks for. */
export type MatchRequest = CheckedRequest<'quick'>;

/** The choices of all matches are made in one slice of each turn of the event loop. */
const choiceMaker = new Sender(() => {});

type Services = Pick<PlayServices, 'cardTranslator' | 'random' | 'date' | 'limits'>;

const usualMaps = new Map<string, string>();

/** Checks a request against its mode, which fills in what is missing, and returns what the store draws the cards from. */
export function drawRequestFor(
  { cardTranslator, random, date, limits }: Services,
  user: string,
  request: MatchRequest,
  mode: GameMode = modeNamed(request.mode),
): DrawRequest {
  const { deck, level, words, classic, strict, map, seconds = mode.seconds } = request;
  const { mostSeconds, checkMap } = mode;
  const title = modeTitle(request.mode);
  if (classic && !mode.board) throw new QuizzleError('invalid-request', 'mode-has-no-classic', { title });
  if (map !== undefined && !checkMap) throw new QuizzleError('invalid-request', 'mode-has-no-map', { title });
  if (seconds > mostSeconds)
    throw new QuizzleError('invalid-request', 'mode-too-long', { title, mostSeconds });
  if (map !== undefined) checkMap?.(map);
  return {
    user,
    friend: undefined,
    now: date(),
    deck,
    level,
    words,
    usualWords: mode.words,
    mode: request.mode,
    classic: classic || undefined,
    strict: (strict && !classic) || undefined,
    map: map ?? (checkMap && usualMapOf(request.mode, checkMap)),
    seconds,
    mayBeRated: mode.isRated,
    hasLimits: limits !== undefined,
    offersChoices: mode.offersChoices,
    seed: random(),
    translatesAll: cardTranslator.translatesAll,
  };
}

/** Makes the drawn cards ready to be asked. `isWanted` stops the requests to a translation service once the match is off. */
export async function wordsFor(
  services: Services & Pick<PlayServices, 'store'>,
  draw: Draw,
  isWanted: () => boolean,
): Promise<Words> {
  const { cardTranslator, random } = services;
  const { settings, pairedPlayers } = draw;
  if (settings.classic) return { cards: [], judging: { from: settings.from, to: settings.to } };
  // A game that others may join keeps the draw for anyone.
  const isRedrawn = pairedPlayers && modeNamed(settings.mode).mostPlayers === 2;
  const { candidates, others } = isRedrawn ? await drawForPair(services, settings, pairedPlayers) : draw;
  const [cards, judging] = await Promise.all([
    cardTranslator.cardsFor(settings, candidates, isWanted),
    judgingFor(settings),
  ]);
  const choices = others && (await inSlices(choicesFor(cards, others, judging, random), choiceMaker));
  if (choices?.some(({ length }) => length < 2)) throw new QuizzleError('invalid-request', 'too-few-choices');
  return { cards, choices, judging };
}

function drawForPair(
  services: Services & Pick<PlayServices, 'store'>,
  settings: Draw['settings'],
  [user, friend]: [string, string],
): Promise<Draw> {
  const request = drawRequestFor(services, user, {
    ...settings,
    classic: false,
  });
  return services.store.drawAgain({ ...request, deck: settings.deck, friend });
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
