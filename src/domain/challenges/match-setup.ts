import { type Random, seeded, shuffled } from '../../base/random.js';
import { counted } from '../../base/text.js';
import type { SeatResult } from '../../games/contest.js';
import { QuizzleError } from '../../protocol/errors.js';
import { type Card, MAX_WORDS, type PlayerResult, type ServerEvent } from '../../protocol/messages.js';
import { lacksAnswers } from '../../words/deck.js';
import type { AccountOperations } from '../accounts/operations.js';
import { deckNameFor, ownerOf, SERVER, unknownDeck } from '../decks/deck-ids.js';
import type { DeckChoice } from '../decks/operations.js';
import type { Study } from '../features.js';
import { drawCards } from './draw.js';
import type { Terms } from './settings.js';

/** Stand-ins for words that the translation service fails on. */
const SPARE_CARDS = 2000;
const OTHER_CARDS = 60;
const RECENT_MATCHES = 20;

export interface Proposal extends DeckChoice, Pick<Terms, 'mode' | 'classic' | 'map' | 'seconds'> {
  user: string;
  /** Absent against a bot. */
  friend?: string;
  words?: number;
  /** Without `words`, this many, or all that a smaller deck has. */
  usualWords: number;
  mayBeRated?: boolean;
  offersChoices?: boolean;
  seed: number;
  translatesAll: boolean;
}

export interface Draw {
  /** As it was registered. */
  friend?: string;
  terms: Terms;
  /** The match's cards, then spares if any of those may fail to be translated. */
  pile: Card[];
  /** Cards that lend their answers, if choices are offered. */
  others?: Card[];
}

export interface MatchRecord extends Pick<Terms, 'mode' | 'deck' | 'rated'> {
  match: string;
  at: number;
  players: PlayerResult[];
  /** An earlier try may have stored it. */
  isRetry?: true;
  /** The users among the players, in the same order; `null` for one whose account was deleted meanwhile. */
  seats: (({ user: string } & Pick<SeatResult, 'outcome' | 'attempts'>) | null)[];
}

export function matchOperations({ library, learners, diaries }: Study, accounts: AccountOperations) {
  /** `players` are those whose missed words come back. */
  const drawFrom = (id: string, proposal: Proposal, hasRival: boolean, players: string[]): Draw => {
    const { user, level, mode, classic, map, seconds } = proposal;
    const deck = library.openAt(id, level);
    const { from, to, letters } = deck;
    const rated = hasRival && proposal.mayBeRated === true && ownerOf(id) === SERVER;
    const terms: Terms = { mode, classic, map, deck: id, from, to, letters, level, words: 0, seconds, rated };
    if (classic) return { terms, pile: [] };
    const random = seeded(proposal.seed);
    const memories = players.map((name) => learners.of(name).decks.get(id));
    const pile = drawCards(deck, level, proposal.words ?? proposal.usualWords, memories, random);
    const words = pile.length;
    if (words < (proposal.words ?? 1)) {
      const { start, end } = deck.rangeOf(level);
      const why = words < end - start ? ' to ask; the others are the same in both languages' : '';
      throw new QuizzleError(
        'invalid-request',
        `${deckNameFor(user, id)} has only ${counted(words, 'word')}${why}.`,
      );
    }
    terms.words = words;
    if (proposal.translatesAll || pile.some(lacksAnswers)) addSpares(pile, deck.questions(level), random);
    return {
      terms,
      pile,
      others: proposal.offersChoices ? drawCards(deck, level, OTHER_CARDS, [], random) : undefined,
    };
  };
  const drawAgainst = (id: string, proposal: Proposal, friend: string | undefined): Draw => ({
    ...drawFrom(id, proposal, friend !== undefined, friend ? [proposal.user, friend] : [proposal.user]),
    friend,
  });
  const pastMatch = (user: string, match: string) =>
    diaries.latestMatches(user, RECENT_MATCHES, 0).find((each) => each.match === match);

  return {
    draw(proposal: Proposal): Draw {
      const { user, deck, friend } = proposal;
      const id = library.idOf(user, deck);
      return drawAgainst(id, proposal, friend === undefined ? undefined : accounts.opponent(user, friend));
    },

    /** For a rematch, whose `deck` is an id that either of the two may hold. */
    drawAgain(proposal: Proposal & { deck: string }): Draw {
      const { user, deck: id } = proposal;
      const friend = proposal.friend && accounts.formerOpponent(user, proposal.friend);
      if (![user, friend ?? user].some((name) => library.idsFor(name).includes(id)))
        throw unknownDeck(deckNameFor(user, id));
      return drawAgainst(id, proposal, friend);
    },

    /** For players who are not known yet. */
    drawForAnyone: (proposal: Proposal): Draw =>
      drawFrom(library.idOf(proposal.user, proposal.deck), proposal, true, []),

    /** Returns each seat's score afterwards. */
    recordMatch({ match, mode, deck, rated, at, players, seats, isRetry }: MatchRecord): number[] {
      const users = seats.map((seat) => (seat && accounts.exists(seat.user) ? seat : undefined));
      if (isRetry && users.some((seat) => seat && pastMatch(seat.user, match)))
        return users.map((seat) => (seat ? accounts.score(seat.user) : 0));
      if (rated)
        accounts.recordResult(
          users.flatMap((seat, index) =>
            seat ? [[seat.user, (players[index] as PlayerResult).points] as const] : [],
          ),
        );
      return users.map((seat) => {
        if (!seat) return 0;
        const { user, outcome, attempts } = seat;
        learners.record(user, { at, deck, attempts }, { match, at, mode, deck, rated, outcome, players });
        return accounts.score(user);
      });
    },

    /** The report of one of a user's last matches, as far as history keeps it. */
    pastReport(user: string, match: string): ServerEvent<'matchEnded'> | null {
      const past = pastMatch(user, match);
      if (!past) return null;
      return {
        event: 'matchEnded',
        match,
        outcome: past.outcome,
        players: past.players,
        score: accounts.score(user),
        missed: [],
      };
    },
  };
}

/** Last come cards with answers of their own, which can fill the match while the service is down. */
function addSpares(pile: Card[], deck: Card[], random: Random): void {
  const taken = new Set(pile);
  const add = (cards: Card[], count: number) => {
    const size = pile.length + count;
    for (const card of shuffled(cards, random)) {
      if (pile.length === size) break;
      if (!taken.has(card)) pile.push(card);
      taken.add(card);
    }
  };
  add(deck, SPARE_CARDS);
  add(
    deck.filter((card) => !lacksAnswers(card)),
    MAX_WORDS,
  );
}

export type MatchOperations = ReturnType<typeof matchOperations>;
