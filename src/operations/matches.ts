import { type Random, seeded, shuffled } from '../base/random.js';
import { counted } from '../base/text.js';
import type { SeatResult } from '../games/contest.js';
import { QuizzleError } from '../protocol/errors.js';
import {
  type Card,
  DEFAULT_WORDS,
  MAX_WORDS,
  type PlayerResult,
  type ServerEvent,
} from '../protocol/messages.js';
import { DEFAULT_ROOM_WORDS } from '../protocol/rooms.js';
import { deckNameFor, ownerOf, SERVER } from '../study/deck-ids.js';
import { drawCards } from '../study/draw.js';
import type { DeckMemory } from '../study/learner.js';
import type { Study } from '../study/study.js';
import type { Terms } from '../study/terms.js';
import { lacksAnswers } from '../words/deck.js';
import type { AccountOperations } from './accounts.js';
import type { DeckChoice } from './decks.js';

/** Stand-ins for words that the translation service fails on. */
const SPARE_CARDS = 2000;
const OTHER_CARDS = 60;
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
  const drawFrom = (
    id: string,
    proposal: Proposal,
    usualWords: number,
    memories: (DeckMemory | undefined)[],
  ): Draw => {
    const { user, level, mode, seconds } = proposal;
    const deck = library.openAt(id, level);
    const random = seeded(proposal.seed);
    const pile = drawCards(deck, level, proposal.words ?? usualWords, memories, random);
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
    const { from, to, letters } = deck;
    return { pile, terms: { mode, deck: id, from, to, letters, level, words, seconds, rated: false } };
  };

  return {
    draw(proposal: Proposal): Draw {
      const { user } = proposal;
      const id = library.idOf(user, proposal.deck);
      const friend = proposal.friend === undefined ? undefined : accounts.opponent(user, proposal.friend);
      const memories = (friend ? [user, friend] : [user]).map((name) => learners.of(name).decks.get(id));
      const { pile, terms } = drawFrom(id, proposal, DEFAULT_WORDS, memories);
      return { friend, pile, terms: { ...terms, rated: friend !== undefined && ownerOf(id) === SERVER } };
    },

    /** `others` lend their answers to multiple choice. */
    drawForRoom(proposal: Omit<Proposal, 'mode' | 'friend'>): Draw & { others: Card[] } {
      const id = library.idOf(proposal.user, proposal.deck);
      const draw = drawFrom(id, { ...proposal, mode: 'room' }, DEFAULT_ROOM_WORDS, []);
      return {
        ...draw,
        others: drawCards(library.open(id), proposal.level, OTHER_CARDS, [], seeded(1 - proposal.seed)),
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
