import type { GameResult, SeatResult } from '../../games/results.js';
import type { Difficulty, Series } from '../../protocol/games.js';
import type { Card, EndReason } from '../../protocol/messages.js';
import type { RatingChange } from '../../protocol/ratings.js';

/** Someone who has a seat in a match. */
export interface Participant {
  /** A user's name, or the one that a guest's token stands for. A bot has none, nor has a user who was deleted. */
  account?: string;
  nickname: string;
  /** `later` is a friend who will play their turn another time, and `earlier` one who has played it already. */
  kind: 'user' | 'guest' | 'bot' | 'later' | 'earlier';
  /** They left before the end. One who played earlier brings this along from their own turn. */
  hasResigned?: boolean;
  /** How well a bot plays. A result does not keep it. */
  difficulty?: Difficulty;
}

/** How the participants came together. A room's `code` is empty once its host has deleted it. */
export type Origin = { kind: 'challenge' | 'pairing' } | { kind: 'room'; code: string };

export interface ParticipantResult extends Participant, Omit<SeatResult, 'isOmitted'> {
  /** The user's score after this match. */
  score: number;
  /** Absent if the match moved no rating. */
  rating?: RatingChange;
}

/** All that is kept of a match. Scores, history, reports and a room's results are read from it. */
export interface MatchResult<Each = ParticipantResult> {
  match: string;
  mode: string;
  /** The deck's id, or empty for a classic game. */
  deck: string;
  rated: boolean;
  /** It would have been rated, but its players had reached the day's limit on points. */
  limited?: true;
  origin: Origin;
  /** As it stood before this match, if that was a rematch. */
  series?: Series;
  endedAt: number;
  reason: EndReason;
  /** By seat. */
  participants: Each[];
  /** Those that someone was asked, in the order of the deal. */
  cards: Card[];
}

/** A result without its words and answers, which is all that history needs. */
export type ResultSummary = Omit<MatchResult<Omit<ParticipantResult, 'attempts' | 'unreached'>>, 'cards'>;

/** Joins what the rules say of each seat with who sat there. The store fills in the scores. */
export function resultOf(
  match: Omit<MatchResult<Participant>, 'reason'>,
  { reason, seats, resigned }: GameResult,
): MatchResult {
  const participants: ParticipantResult[] = [];
  seats.forEach(({ isOmitted, points, right, wrong, unanswered, outcome, attempts, unreached }, seat) => {
    if (isOmitted) return;
    const {
      account,
      nickname,
      kind,
      hasResigned = resigned.includes(seat),
    } = match.participants[seat] as Participant;
    participants.push({
      account,
      nickname,
      kind,
      points,
      right,
      wrong,
      unanswered,
      outcome,
      attempts,
      unreached,
      hasResigned,
      score: 0,
      rating: undefined,
    });
  });
  const asked = new Set<string>();
  for (const { attempts, unreached } of participants) {
    for (const { word } of attempts) asked.add(word);
    for (const word of unreached) asked.add(word);
  }
  const leftEarlier = participants.some(({ kind, hasResigned }) => kind === 'earlier' && hasResigned);
  return {
    reason: leftEarlier && reason === 'finished' ? 'resigned' : reason,
    ...match,
    participants,
    cards: match.cards.filter(({ word }) => asked.has(word)),
  };
}

/** The participant's name, if they are a registered user. */
export function userOf({ account, kind }: Participant): string | undefined {
  return kind === 'guest' ? undefined : account;
}

/** The registered users among the participants. */
export function usersIn({ participants }: ResultSummary): string[] {
  return participants.map(userOf).filter((user) => user !== undefined);
}

/** Keeps a participant's nickname and totals, which are part of the others' history, and drops the rest. */
export function anonymized(participant: ParticipantResult): ParticipantResult {
  return { ...participant, account: undefined, attempts: [], unreached: [], score: 0, rating: undefined };
}
