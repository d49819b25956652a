import { QuizzleError } from '../../protocol/errors.js';
import type { Card, PlayerStatus } from '../../protocol/messages.js';
import { type Attempt, attemptAt } from '../../words/attempt.js';
import { markedAnswer } from '../../words/marked.js';
import { illegal, overForYou } from '../board-state.js';
import { resultsOf } from '../results.js';
import type { ActionReply, Answer, GameEvent, Setup } from '../rules.js';
import { type Rules, SPECTATOR } from '../rules.js';
import { pointsFor } from './points.js';

/** How long after a lost connection a duel that has nobody else left playing still waits. */
export const RETURN_GRACE_MS = 30_000;

interface Player {
  readonly name: string;
  readonly attempts: readonly Attempt[];
  readonly points: number;
  readonly status: PlayerStatus;
  readonly awaySince: number;
}

interface Duel {
  readonly setup: Setup;
  readonly endsAt: number;
  readonly players: readonly Player[];
  /** The seat that resigned first, and so has lost. Its rival may then leave too. */
  readonly loser: number | undefined;
  readonly over: boolean;
}

export const rules: Rules<Duel> = {
  start: (setup, now) => ({
    setup,
    endsAt: now + setup.seconds * 1000,
    players: setup.players.map((name, seat) => {
      const attempts = setup.playedEarlier?.[seat];
      return playerWith(name, attempts ?? [], attempts ? 'finished' : 'playing');
    }),
    loser: setup.resignedEarlier,
    over: false,
  }),

  step(state, input, now) {
    if (input.kind === 'stop') return { state: { ...state, over: true } };
    if (input.kind === 'join') throw new QuizzleError('refused', 'match-for-two');
    if (input.kind === 'wake') return { state: overIfDue(state, now) };
    const player = state.players[input.seat] as Player;
    const withPlayer = (next: Player, loser = state.loser) => {
      const players = state.players.map((each) => (each === player ? next : each));
      return overIfDue({ setup: state.setup, endsAt: state.endsAt, players, loser, over: state.over }, now);
    };
    if (input.kind === 'act') {
      if (input.action.kind !== 'answer') throw illegal('duel-has-no-moves');
      const next = answered(state, player, input.action);
      return {
        state: next === player ? state : withPlayer(next),
        reply: replyTo(state, next, input.action.index),
      };
    }
    if (state.over || player.status === 'finished' || player.status === 'left') return { state };
    if (input.kind === 'drop') return { state: withPlayer({ ...player, status: 'away', awaySince: now }) };
    if (input.kind === 'leave')
      return { state: withPlayer({ ...player, status: 'left' }, state.loser ?? input.seat) };
    return { state: withPlayer({ ...player, status: 'playing' }) };
  },

  wakeAt: closesAt,

  view(state, seat, seen) {
    const events: GameEvent[] = [];
    if (state.over) return seat === SPECTATOR ? revealed(state, seen) : events;
    const { match, cards } = state.setup;
    for (let each = 0; each < state.players.length; each++) {
      const player = state.players[each] as Player;
      if (player === seen?.players[each]) continue;
      const { name, status, attempts, points } = player;
      const card = cards[attempts.length];
      const hasBegun = seen !== undefined || attempts.length > 0 || status !== 'playing';
      // Players follow their own points from the verdicts, so only a returning one is told them.
      if (hasBegun && (each !== seat || !seen)) {
        events.push({
          event: 'progress',
          match,
          seat: each,
          name,
          answered: attempts.length,
          points,
          status,
        });
      }
      if (each === seat && status === 'playing' && card) {
        events.unshift({ event: 'question', match, index: attempts.length, word: card.word });
      }
    }
    return seat === SPECTATOR ? [...events, ...revealed(state, seen)] : events;
  },

  result({ over, players, loser, setup }) {
    if (!over) return undefined;
    return resultsOf(
      players.map(({ points, attempts }, seat) => ({
        points,
        canWin: seat !== loser,
        attempts,
        unreached: setup.cards.slice(attempts.length).map(({ word }) => word),
      })),
    );
  },

  endReason(state) {
    const has = (wanted: PlayerStatus) => state.players.some(({ status }) => status === wanted);
    if (has('left')) return 'resigned';
    if (closesAt(state) === state.endsAt) return 'time';
    return has('away') ? 'abandoned' : 'finished';
  },
};

/** A spectator sees a word only when nobody can answer it any more, or they could prompt a player. */
function revealed(state: Duel, seen: Duel | undefined): GameEvent[] {
  const closedIn = ({ players, over, setup }: Duel) =>
    Math.min(
      ...players.map(({ status, attempts }) =>
        over || status === 'left' ? setup.cards.length : attempts.length,
      ),
    );
  const first = seen ? closedIn(seen) : 0;
  return state.setup.cards.slice(first, closedIn(state)).map((card, at) => ({
    event: 'reveal',
    match: state.setup.match,
    index: first + at,
    ...card,
    verdicts: state.players.map(({ attempts }) => attempts[first + at]?.verdict ?? 'skipped'),
  }));
}

/** The player after an answer; unchanged if it repeats an earlier one. */
function answered({ setup, over }: Duel, player: Player, { index, text }: Answer): Player {
  const current = player.attempts.length;
  if (index < current) return player;
  if (over || player.status === 'left') throw overForYou();
  const card = setup.cards[index];
  if (index > current || !card) throw illegal('word-not-asked', { index });
  const attempts = [...player.attempts, attemptAt(card, text, setup.judging)];
  return playerWith(player.name, attempts, attempts.length === setup.cards.length ? 'finished' : 'playing');
}

function playerWith(name: string, attempts: readonly Attempt[], status: PlayerStatus): Player {
  return { name, attempts, points: pointsFor(attempts), status, awaySince: 0 };
}

function replyTo({ setup }: Duel, { attempts, points }: Player, index: number): ActionReply {
  const pointsThen = index === attempts.length - 1 ? points : pointsFor(attempts.slice(0, index + 1));
  return markedAnswer(attempts[index] as Attempt, setup.cards[index] as Card, pointsThen);
}

/** When the duel ends if nothing else happens. */
function closesAt({ players, endsAt }: Duel): number {
  let lastReturn = 0;
  for (const { status, awaySince } of players) {
    if (status === 'playing') return endsAt;
    if (status === 'away') lastReturn = Math.max(lastReturn, awaySince + RETURN_GRACE_MS);
  }
  return Math.min(endsAt, lastReturn);
}

function overIfDue(state: Duel, now: number): Duel {
  return now >= closesAt(state) ? { ...state, over: true } : state;
}
