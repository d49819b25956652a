import { type Random, seeded, shuffled } from '../base/random.js';
import { counted } from '../base/text.js';
import type { SeatResult } from '../games/game.js';
import { QuizzleError } from '../protocol/errors.js';
import {
  type Card,
  DEFAULT_WORDS,
  MAX_WORDS,
  type PlayerResult,
  type ServerEvent,
} from '../protocol/messages.js';
import { deckNameFor, ownerOf, SERVER } from '../study/deck-ids.js';
import { drawCards } from '../study/draw.js';
import type { Study } from '../study/study.js';
import type { Terms } from '../study/terms.js';
import { lacksAnswers } from '../words/deck.js';
import type { AccountOperations } from './accounts.js';
import type { DeckChoice } from './decks.js';

/** Stand-ins for words that the translation service fails on. */
const SPARE_CARDS = 2000;
const RECENT_MATCHES = 20;

export interface Proposal extends DeckChoice {
  user: string;
  /** Absent against a bot. */
  friend?: string;
  mode: string;
  words?: number;
  seconds: number;
  seed: number;
  translatesAll: boolean;
}

export interface Draw {
  /** As it was registered. */
  friend?: string;
  terms: Terms;
  /** The match's cards, then spares if any of those may fail to be translated. */
  pile: Card[];
}

export interface MatchRecord {
  match: string;
  terms: Terms;
  at: number;
  players: PlayerResult[];
  /** The users among the players, in the same order; `null` for one whose account was deleted meanwhile. */
  seats: (Pick<SeatResult, 'outcome' | 'attempts'> | null)[];
}

export function matchOperations({ library, learners, diaries }: Study, accounts: AccountOperations) {
  return {
    draw(proposal: Proposal): Draw {
      const { user, level, mode, seconds } = proposal;
      const id = library.idOf(user, proposal.deck);
      const deck = library.openAt(id, level);
      const friend = proposal.friend === undefined ? undefined : accounts.opponent(user, proposal.friend);
      const random = seeded(proposal.seed);
      const memories = (friend ? [user, friend] : [user]).map((name) => learners.of(name).decks.get(id));
      const pile = drawCards(deck, level, proposal.words ?? DEFAULT_WORDS, memories, random);
      const words = pile.length;
      if (words < (proposal.words ?? 1)) {
        const why =
          words < deck.cardsAt(level).length ? ' to ask; the others are the same in both languages' : '';
        throw new QuizzleError(
          'invalid-request',
          `${deckNameFor(user, id)} has only ${counted(words, 'word')}${why}.`,
        );
      }
      if (proposal.translatesAll || pile.some(lacksAnswers)) addSpares(pile, deck.questions(level), random);
      const rated = friend !== undefined && ownerOf(id) === SERVER;
      return {
        friend,
        pile,
        terms: { mode, deck: id, from: deck.from, to: deck.to, level, words, seconds, rated },
      };
    },

    /** Returns each seat's score afterwards. */
    recordMatch({ match, terms: { mode, deck, rated }, at, players, seats }: MatchRecord): number[] {
      const users = seats.map((seat, index) => {
        const player = players[index] as PlayerResult;
        return seat && accounts.exists(player.name) ? { ...seat, player } : undefined;
      });
      if (rated)
        accounts.recordResult(
          users.flatMap((user) => (user ? [[user.player.name, user.player.points] as const] : [])),
        );
      return users.map((user) => {
        if (!user) return 0;
        const { player, outcome, attempts } = user;
        learners.record(
          player.name,
          { at, deck, attempts },
          { match, at, mode, deck, rated, outcome, players },
        );
        return accounts.score(player.name);
      });
    },

    /** The report of one of a user's last matches, as far as history keeps it. */
    pastReport(user: string, match: string): ServerEvent<'matchEnded'> | null {
      const past = diaries.latestMatches(user, RECENT_MATCHES, 0).find((each) => each.match === match);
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
