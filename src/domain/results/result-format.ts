import type { Card, Outcome, Verdict } from '../../protocol/messages.js';
import type { RatingChange } from '../../protocol/ratings.js';
import type { Attempt } from '../../words/attempt.js';
import type { MatchResult, Participant, ResultSummary } from './result.js';

// A result is written for every match, so its rows are stored as lists, without the names of their fields. Its summary
// and its answers are two records, so that a page of history does not read a whole class's answers.

type StoredParticipant = [
  account: string | null,
  nickname: string,
  kind: Participant['kind'],
  outcome: Outcome,
  points: number,
  right: number,
  wrong: number,
  unanswered: number,
  score: number,
  hasResigned: 0 | 1,
  rating?: StoredRatingChange,
];

type StoredRatingChange = [rating: number, change: number, provisional: 0 | 1, capped: 0 | 1];

export interface StoredSummary extends Omit<ResultSummary, 'match' | 'participants'> {
  participants: StoredParticipant[];
  /** It is the checkpoint of a quiz that has not ended, and is in nobody's history yet. */
  isDraft?: true;
}

/** `card` is an index into `cards`. A card without a verdict was not reached. */
type StoredAttempt = [card: number, verdict?: 'r' | 'w' | 's', typed?: string, spelling?: string];

export interface StoredAnswers {
  /** A word stands alone where no report will show its answers. */
  cards: (Card | string)[];
  bySeat: StoredAttempt[][];
}

const LETTERS = { right: 'r', wrong: 'w', skipped: 's' } as const;
const VERDICTS: Record<string, Verdict> = { r: 'right', w: 'wrong', s: 'skipped' };

export function storedSummary(result: MatchResult, isDraft?: true): StoredSummary {
  const { mode, deck, rated, limited, origin, series, endedAt, reason } = result;
  const participants = result.participants.map(
    ({
      account,
      nickname,
      kind,
      outcome,
      points,
      right,
      wrong,
      unanswered,
      score,
      hasResigned,
      rating,
    }): StoredParticipant => [
      account ?? null,
      nickname,
      kind,
      outcome,
      points,
      right,
      wrong,
      unanswered,
      score,
      hasResigned ? 1 : 0,
      ...storedRating(rating),
    ],
  );
  return { mode, deck, rated, limited, origin, series, endedAt, reason, participants, isDraft };
}

function storedRating(change: RatingChange | undefined): [StoredRatingChange?] {
  return change
    ? [[change.rating, change.ratingChange, change.provisional ? 1 : 0, change.capped ? 1 : 0]]
    : [];
}

function ratingFrom([rating, ratingChange, provisional, capped]: StoredRatingChange): RatingChange {
  return {
    rating,
    ratingChange,
    provisional: provisional === 1 || undefined,
    capped: capped === 1 || undefined,
  };
}

export function storedAnswers({ cards, participants, origin }: MatchResult): StoredAnswers {
  const places = new Map(cards.map(({ word }, at) => [word, at]));
  const missed = new Set<string>();
  const bySeat = participants.map(({ attempts, unreached }) => {
    const rows = attempts.map(({ word, verdict, typed, spelling }): StoredAttempt => {
      const [card, letter] = [places.get(word) as number, LETTERS[verdict]];
      if (verdict !== 'right') missed.add(word);
      if (spelling !== undefined) return [card, letter, typed ?? '', spelling];
      return typed === undefined ? [card, letter] : [card, letter, typed];
    });
    for (const word of unreached) {
      missed.add(word);
      rows.push([places.get(word) as number]);
    }
    return rows;
  });
  return {
    cards: cards.map((card) => (origin.kind === 'room' || missed.has(card.word) ? card : card.word)),
    bySeat,
  };
}

export function summaryFrom(
  match: string,
  { participants: rows, isDraft: _, ...summary }: StoredSummary,
): ResultSummary {
  const participants = rows.map(
    ([account, nickname, kind, outcome, points, right, wrong, unanswered, score, hasResigned, rating]) => ({
      account: account ?? undefined,
      nickname,
      kind,
      outcome,
      points,
      right,
      wrong,
      unanswered,
      score,
      hasResigned: hasResigned === 1,
      rating: rating && ratingFrom(rating),
    }),
  );
  return { match, ...summary, participants };
}

export function resultFrom(summary: ResultSummary, stored: StoredAnswers): MatchResult {
  const cards = stored.cards.map((card) => (typeof card === 'string' ? { word: card, answers: [] } : card));
  const participants = summary.participants.map((participant, seat) => {
    const attempts: Attempt[] = [];
    const unreached: string[] = [];
    for (const [card, letter, typed, spelling] of stored.bySeat[seat] ?? []) {
      const { word } = cards[card] as Card;
      if (letter) attempts.push({ word, verdict: VERDICTS[letter] as Verdict, spelling, typed });
      else unreached.push(word);
    }
    return { attempts, unreached, ...participant };
  });
  return { cards, ...summary, participants };
}
