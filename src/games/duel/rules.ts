import { QuizzleError } from '../../protocol/errors.js';
import type { PlayerStatus, Verdict } from '../../protocol/messages.js';
import { type Attempt, attemptAt } from '../../words/attempt.js';
import type { ActionReply, Answer, Contest, GameEvent, SeatResult, Setup } from '../contest.js';
import { type Game, WATCHER } from '../game.js';

const POINTS: Record<Verdict, number> = { right: 2, wrong: -1, skipped: 0 };
/** How long after a lost connection a duel that has nobody else left playing still waits. */
export const RETURN_GRACE_MS = 30_000;

interface Player {
  readonly name: string;
  readonly attempts: readonly Attempt[];
  readonly status: PlayerStatus;
  readonly awaySince?: number;
}

interface Duel {
  readonly setup: Setup;
  readonly endsAt: number;
  readonly players: readonly Player[];
  readonly over: boolean;
}

export const rules: Game<Contest, Duel> = {
  start: (setup, now) => ({
    setup,
    endsAt: now + setup.seconds * 1000,
    players: setup.players.map((name, seat) => {
      const attempts = setup.playedEarlier?.[seat];
      return attempts ? { name, attempts, status: 'finished' } : { name, attempts: [], status: 'playing' };
    }),
    over: false,
  }),

  step(state, input, now) {
    if (input.kind === 'stop') return { state: { ...state, over: true } };
    if (input.kind === 'join') throw new QuizzleError('refused', 'A duel takes nobody else.');
    if (input.kind === 'wake') return { state: settled(state, now) };
    const player = state.players[input.seat] as Player;
    const seated = (next: Player) =>
      settled({ ...state, players: state.players.with(input.seat, next) }, now);
    if (input.kind === 'act') {
      if (input.action.kind !== 'answer')
        throw new QuizzleError('invalid-request', 'A duel has no moves, only answers.');
      const next = answered(state, player, input.action);
      return {
        state: next === player ? state : seated(next),
        reply: replyTo(state, next, input.action.index),
      };
    }
    if (state.over || player.status === 'finished' || player.status === 'left') return { state };
    if (input.kind === 'drop') return { state: seated({ ...player, status: 'away', awaySince: now }) };
    return { state: seated({ ...player, status: input.kind === 'leave' ? 'left' : 'playing' }) };
  },

  wakeAt: closesAt,

  view(state, seat, seen) {
    const events: GameEvent[] = [];
    if (state.over) return seat === WATCHER ? revealed(state, seen) : events;
    const { match, cards } = state.setup;
    for (const [each, player] of state.players.entries()) {
      if (player === seen?.players[each]) continue;
      const { name, status, attempts } = player;
      const card = cards[attempts.length];
      const hasBegun = seen !== undefined || attempts.length > 0 || status !== 'playing';
      // Players follow their own points from the verdicts, so only a returning one is told them.
      if (hasBegun && (each !== seat || !seen)) {
        events.push({
          event: 'progress',
          match,
          name,
          answered: attempts.length,
          points: sum(attempts),
          status,
        });
      }
      if (each === seat && status === 'playing' && card) {
        events.unshift({ event: 'question', match, index: attempts.length, word: card.word });
      }
    }
    return seat === WATCHER ? [...events, ...revealed(state, seen)] : events;
  },

  result: (state) => (state.over ? state.players.map((player) => resultOf(state, player)) : undefined),
};

/** A watcher sees a word only when nobody can answer it any more, or they could prompt a player. */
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
  if (over || player.status === 'left')
    throw new QuizzleError('unknown-match', 'That match is over for you.');
  const card = setup.cards[index];
  if (index > current || !card)
    throw new QuizzleError('invalid-request', `Word ${index} has not been asked.`);
  const attempts = [...player.attempts, attemptAt(card, text, setup.judging)];
  return {
    name: player.name,
    attempts,
    status: attempts.length === setup.cards.length ? 'finished' : 'playing',
  };
}

function replyTo({ setup }: Duel, { attempts }: Player, index: number): ActionReply {
  const { verdict, spelling } = attempts[index] as Attempt;
  return {
    verdict,
    spelling,
    answers: setup.cards[index]?.answers ?? [],
    points: sum(attempts.slice(0, index + 1)),
  };
}

/** When the duel ends if nothing else happens. */
function closesAt({ players, endsAt }: Duel): number {
  let lastHope = 0;
  for (const { status, awaySince = 0 } of players) {
    if (status === 'playing') return endsAt;
    if (status === 'away') lastHope = Math.max(lastHope, awaySince + RETURN_GRACE_MS);
  }
  return Math.min(endsAt, lastHope);
}

function settled(state: Duel, now: number): Duel {
  return now >= closesAt(state) ? { ...state, over: true } : state;
}

function sum(attempts: readonly Attempt[]): number {
  return attempts.reduce((points, { verdict }) => points + POINTS[verdict], 0);
}

function resultOf({ players, setup }: Duel, player: Player): SeatResult {
  const { name, attempts } = player;
  const count = (wanted: Verdict) => attempts.filter(({ verdict }) => verdict === wanted).length;
  const [points, right, wrong] = [sum(attempts), count('right'), count('wrong')];
  const toBeat = Math.max(...players.filter((other) => other !== player).map((other) => sum(other.attempts)));
  return {
    totals: { name, points, right, wrong, unanswered: setup.cards.length - right - wrong },
    outcome: points > toBeat ? 'won' : points < toBeat ? 'lost' : 'draw',
    attempts,
    missed: setup.cards.flatMap((card, index) =>
      attempts[index]?.verdict === 'right' ? [] : { ...card, typed: attempts[index]?.typed },
    ),
  };
}
