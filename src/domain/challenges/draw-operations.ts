import { type Random, seeded, shuffled, unpredictable } from '../../base/random.js';
import { CARDS_FOR_CHOICES } from '../../games/choices.js';
import { QuizzleError } from '../../protocol/errors.js';
import { type Card, MAX_WORDS } from '../../protocol/messages.js';
import { lacksAnswers } from '../../words/deck.js';
import type { AccountOperations } from '../accounts/operations.js';
import { checkOpen, checkOpenToRival } from '../assignments/closed-decks.js';
import { ownerOf, SERVER, unknownDeck } from '../decks/deck-ids.js';
import type { DeckChoice } from '../decks/operations.js';
import type { Features } from '../features.js';
import { dayOf } from '../ratings/ratings.js';
import { isAtLimit } from '../ratings/rivalries.js';
import { drawCards } from './draw.js';
import { limitedSettings, type MatchSettings } from './settings.js';

/** Stand-ins for words that the translation service fails on. */
const SPARE_CARDS = 2000;

/** A request for a match, checked against its mode, from which the store picks the deck and draws the cards. */
export interface DrawRequest
  extends DeckChoice,
    Pick<MatchSettings, 'mode' | 'classic' | 'strict' | 'map' | 'seconds'> {
  user: string;
  /** The date, by which it is known whether a player is sitting a test on the deck. */
  now: number;
  /** Absent against a bot. */
  friend?: string;
  words?: number;
  /** How many words to draw if `words` is absent. A smaller deck gives all that it has. */
  usualWords: number;
  mayBeRated?: boolean;
  /** Two who have reached the day's limit on points then know before they play that the duel is unrated. */
  hasLimits?: boolean;
  offersChoices?: boolean;
  /** Without one, nobody can repeat or foresee the draw. */
  seed?: number;
  translatesAll: boolean;
}

export interface Draw {
  /** The friend's name, as it was registered. */
  friend?: string;
  settings: MatchSettings;
  /** The match's cards, then spares if any of those may fail to be translated. */
  candidates: Card[];
  /** Cards whose answers serve as wrong choices, if choices are offered. */
  others?: Card[];
  /** Two who were paired after the draw. Their cards are drawn again, to suit them. */
  pairedPlayers?: [string, string];
}

export function drawOperations(features: Features, accounts: AccountOperations) {
  const { decks, schedules, rivalries } = features;
  /** `players` are those whose missed words come back. */
  const drawFrom = (id: string, request: DrawRequest, hasRival: boolean, players: string[]): Draw => {
    const { user, level, strict, mode, classic, map, seconds } = request;
    const deck = decks.openAt(id, level);
    const { from, to, letters } = deck;
    const rated = hasRival && request.mayBeRated === true && ownerOf(id) === SERVER;
    const settings: MatchSettings = {
      mode,
      classic,
      map,
      deck: id,
      deckName: ownerOf(id) === SERVER ? undefined : decks.fullNameOf(id),
      from,
      to,
      letters,
      level,
      strict,
      words: 0,
      seconds,
      rated,
    };
    if (classic) return { settings, candidates: [] };
    checkOpen(features, request, id);
    for (const rival of players.slice(1)) checkOpenToRival(features, { user: rival, now: request.now }, id);
    const random = request.seed === undefined ? unpredictable : seeded(request.seed);
    const memories = players.map((name) => schedules.of(name).decks.get(id));
    const candidates = drawCards(deck, level, request.words ?? request.usualWords, memories, random, strict);
    const words = candidates.length;
    if (words < (request.words ?? 1)) {
      const { start, end } = deck.rangeOf(level);
      const hasOthers = words < end - start ? 'yes' : 'no';
      throw new QuizzleError('invalid-request', 'deck-too-small', {
        deck: decks.nameFor(user, id),
        words,
        hasOthers,
      });
    }
    settings.words = words;
    if (request.translatesAll || candidates.some(lacksAnswers))
      addSpares(candidates, deck.questions(level, strict), random);
    return {
      settings,
      candidates,
      others: request.offersChoices ? drawCards(deck, level, CARDS_FOR_CHOICES, [], random) : undefined,
    };
  };
  const drawAgainst = (id: string, request: DrawRequest, friend: string | undefined): Draw => {
    const { user, now, hasLimits } = request;
    const { settings, candidates, others } = drawFrom(
      id,
      request,
      friend !== undefined,
      friend ? [user, friend] : [user],
    );
    const isLimited =
      hasLimits && friend && settings.rated && isAtLimit(rivalries.of(user, [friend])[0], dayOf(now));
    return { friend, settings: isLimited ? limitedSettings(settings) : settings, candidates, others };
  };

  return {
    draw(request: DrawRequest): Draw {
      const { user, deck, friend } = request;
      const id = decks.idOf(user, deck);
      return drawAgainst(id, request, friend === undefined ? undefined : accounts.opponent(user, friend));
    },

    /** For a rematch, whose `deck` is an id that either of the two may hold. */
    drawAgain(request: DrawRequest & { deck: string }): Draw {
      const { user, deck: id } = request;
      const friend = request.friend && accounts.formerOpponent(user, request.friend);
      if (![user, friend ?? user].some((name) => decks.idsFor(name).includes(id)))
        throw unknownDeck(decks.nameFor(user, id));
      return drawAgainst(id, request, friend);
    },

    /** Draws for a room or a quick match, whose players are not known yet. */
    drawForAnyone: (request: DrawRequest): Draw =>
      drawFrom(decks.idOf(request.user, request.deck), request, true, []),
  };
}

/** Last come cards with answers of their own, which can fill the match while the service is down. */
function addSpares(candidates: Card[], deck: Card[], random: Random): void {
  const taken = new Set(candidates);
  const add = (cards: Card[], count: number) => {
    const size = candidates.length + count;
    for (const card of shuffled(cards, random)) {
      if (candidates.length === size) break;
      if (!taken.has(card)) candidates.push(card);
      taken.add(card);
    }
  };
  add(deck, SPARE_CARDS);
  add(
    deck.filter((card) => !lacksAnswers(card)),
    MAX_WORDS,
  );
}

export type DrawOperations = ReturnType<typeof drawOperations>;
