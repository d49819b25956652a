import { fold } from '../../base/text.js';
import { SHOWN_LEADERS } from '../../games/quiz/state.js';
import { withPlaces } from '../../games/results.js';
import type { Series } from '../../protocol/games.js';
import type { Card, MissedCard, PastMatch, PlayerResult, ServerEvent } from '../../protocol/messages.js';
import { QUIZ_MODE } from '../../protocol/rooms.js';
import { deckNameFor } from '../decks/deck-ids.js';
import type { MatchResult, ParticipantResult, ResultSummary } from './result.js';

type Row = ResultSummary['participants'][number];

/** The seat of a user or guest, or -1. */
export function seatIn({ participants }: ResultSummary, account: string): number {
  return participants.findIndex((participant) => participant.account === account);
}

/** The report for the player in `seat`, or for a spectator if no participant has that seat. */
export function reportFor(result: MatchResult, seat: number): ServerEvent<'matchEnded'> {
  const own = result.participants[seat];
  const { rows, shown } = shownTo(result, own ? seat : 0);
  const resigned = rows.map((_, at) => at).filter((at) => rows[at]?.hasResigned);
  return {
    event: 'matchEnded',
    ...shown,
    deck: deckNameFor(own?.account ?? '', result.deck),
    seat: own && shown.seat,
    winner: winnerAmong(rows),
    resigned: resigned.length > 0 ? resigned : undefined,
    limited: result.limited,
    score: own?.score ?? 0,
    missed: own ? missedBy(own, result.cards) : [],
    series: result.series && seriesAfter(result.series, result),
    watching: own ? undefined : true,
    ...own?.rating,
  };
}

export function historyItemFor(result: ResultSummary, user: string): PastMatch {
  return { deck: deckNameFor(user, result.deck), ...shownTo(result, seatIn(result, user)).shown };
}

/** A match that was interrupted does not count. */
export function seriesAfter(series: Series, { participants, reason }: ResultSummary): Series {
  if (reason === 'interrupted') return series;
  const { wins, draws, first } = series;
  const winner = winnerAmong(participants);
  return {
    wins: wins.map((count, seat) => count + Number(seat === winner)),
    draws: draws + Number(winner === undefined),
    first: 1 - first,
  };
}

export function totalsOf({ nickname, points, right, wrong, unanswered }: Row): PlayerResult {
  return { name: nickname, points, right, wrong, unanswered };
}

/** The cards that a participant did not get right, each with their first wrong answer. */
export function missedBy({ attempts, unreached }: ParticipantResult, cards: Card[]): MissedCard[] {
  const missed: MissedCard[] = [];
  for (const card of cards) {
    const miss = attempts.find(({ word, verdict }) => verdict !== 'right' && word === card.word);
    if (miss || unreached.includes(card.word)) missed.push({ typed: miss?.typed, ...card });
  }
  return missed;
}

/** What a report and an item of the history share. A quiz shows its leaders, as it did while it ran, and the viewer. */
function shownTo(result: ResultSummary, seat: number): { shown: Omit<PastMatch, 'deck'>; rows: Row[] } {
  const { match, mode, rated, reason, participants } = result;
  const own = participants[seat] as Row;
  const isOwn = ({ nickname }: Row) => nickname === own.nickname;
  const leaders =
    mode === QUIZ_MODE
      ? withPlaces(participants, ({ nickname }) => fold(nickname)).filter(
          (row, at) => at < SHOWN_LEADERS || isOwn(row),
        )
      : undefined;
  const rows = leaders ?? participants;
  const shown = {
    match,
    mode,
    rated,
    reason,
    endedAt: new Date(result.endedAt).toISOString(),
    outcome: own.outcome,
    seat: leaders?.findIndex(isOwn) ?? seat,
    place: leaders?.find(isOwn)?.place,
    of: leaders && participants.length,
    players: rows.map(totalsOf),
  };
  return { shown, rows };
}

function winnerAmong(rows: Row[]): number | undefined {
  const seat = rows.findIndex(({ outcome }) => outcome === 'won');
  return seat < 0 ? undefined : seat;
}
