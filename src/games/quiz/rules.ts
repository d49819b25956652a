import { HOUR_MS } from '../../base/clock.js';
import { fold } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Card } from '../../protocol/messages.js';
import { MAX_ROOM_PLAYERS } from '../../protocol/rooms.js';
import { attemptAt } from '../../words/attempt.js';
import { resultsOf, type SeatResult, withPlaces } from '../results.js';
import type { Answer, Input, Rules } from '../rules.js';
import { ANSWER_SHOWN_MS, isSeated, type Player, type Quiz, SHOWN_LEADERS } from './state.js';
import { view } from './view.js';

const POINTS = { right: 100, forSpeed: 50 };
/** The host hears of joins and answers in batches, or a full room would cost a message about everyone for each one. */
const HOST_BATCH_MS = 200;
/** How long an open word waits for a player who has lost their connection: enough to reload a page. */
export const RELOAD_GRACE_MS = 5000;
/** A quiz that is not started, or stays paused, for this long ends. */
const ABANDONED_MS = 2 * HOUR_MS;
/** Seats are not reused, so coming and going has a limit too. */
const MAX_SEATS = 3 * MAX_ROOM_PLAYERS;

/** Everyone gets the same word at once. Players send answers, and the host sends the room's commands as moves. */
export const rules: Rules<Quiz> = {
  start: (setup, now) => ({
    setup,
    now,
    phase: 'lobby',
    index: 0,
    endsAt: now + ABANDONED_MS,
    players: [],
    scored: [],
    leaders: [],
    ranked: 0,
    version: 0,
    hostVersion: 0,
    namesVersion: 0,
    hostNamesVersion: 0,
  }),

  step(before, input, now) {
    if (before.phase === 'ended') throw new QuizzleError('unknown-room', 'room-ended');
    const state = after({ ...before, now }, input);
    return { state: answeredByAllAt(state) <= now ? closed(state) : state, reply: {} };
  },

  wakeAt: (state) =>
    Math.min(deadlineOf(state), answeredByAllAt(state), state.hostDueAt ?? Number.POSITIVE_INFINITY),

  view,

  result: (state) => (state.phase === 'ended' ? resultSoFar(state) : undefined),

  endReason: ({ isAbandoned }) => (isAbandoned ? 'abandoned' : 'finished'),

  // The leaders are worked out anew when a word closes and when a player is removed.
  checkpoint: (state, seen) =>
    state.phase !== 'ended' && state.leaders !== seen.leaders ? resultSoFar(state) : undefined,
};

function after(state: Quiz, input: Input): Quiz {
  switch (input.kind) {
    case 'stop':
      return ended(state);
    case 'wake':
      return woken(state);
    case 'join':
      return joined(state, input.name);
    case 'act':
      return input.action.kind === 'answer'
        ? answered(state, input.seat, input.action)
        : commanded(state, input.action.move);
    case 'drop':
      return withPlayer(state, input.seat, { status: 'away', awaitedUntil: state.now + RELOAD_GRACE_MS });
    case 'return': {
      const next = withPlayer(state, input.seat, { status: 'here' });
      return state.players[input.seat]?.status === 'left' ? withNewNames(next) : next;
    }
    case 'leave': {
      // A removed player's name must leave the leaderboard at once.
      if (input.isRemoved)
        return shown(ranked(withNewNames(withPlayer(state, input.seat, { status: 'out' }))));
      const hasPlayed = Object.values(state.players[input.seat]?.answers ?? {}).some(Boolean);
      return withNewNames(withPlayer(state, input.seat, { status: hasPlayed ? 'left' : 'out' }));
    }
  }
}

function deadlineOf({ pausedAt, endsAt }: Quiz): number {
  return pausedAt === undefined ? endsAt : pausedAt + ABANDONED_MS;
}

/** When the open word has nobody left to wait for, if nothing else happens. */
function answeredByAllAt({ phase, pausedAt, players, index, now }: Quiz): number {
  if (phase !== 'question' || pausedAt !== undefined) return Number.POSITIVE_INFINITY;
  let at = now;
  let isAnyoneHere = false;
  for (const { status, answers, awaitedUntil } of players) {
    if (status === 'here' && !answers[index]) return Number.POSITIVE_INFINITY;
    if (status === 'away' && !answers[index]) at = Math.max(at, awaitedUntil);
    isAnyoneHere ||= status === 'here';
  }
  return isAnyoneHere ? at : Number.POSITIVE_INFINITY;
}

function woken(state: Quiz): Quiz {
  const { now, hostDueAt = Number.POSITIVE_INFINITY, phase, pausedAt } = state;
  if (now < deadlineOf(state)) return now < hostDueAt ? state : shownToHost(state);
  return phase === 'lobby' || pausedAt !== undefined
    ? ended({ ...state, isAbandoned: true })
    : advanced(state);
}

function commanded(state: Quiz, command: string): Quiz {
  const { phase, pausedAt, now } = state;
  if (command === 'next') return advanced(state);
  if (command === 'skip' && phase === 'question') return opened(state, state.index + 1);
  if (command === 'pause' && phase !== 'lobby' && pausedAt === undefined)
    return shown({ ...state, pausedAt: now });
  if (command === 'resume' && pausedAt !== undefined)
    return shown({ ...state, pausedAt: undefined, endsAt: state.endsAt + now - pausedAt });
  return state;
}

function joined(state: Quiz, name: string): Quiz {
  const { players } = state;
  if (players.length >= MAX_SEATS || players.filter(isSeated).length >= MAX_ROOM_PLAYERS)
    throw new QuizzleError('busy', 'room-full');
  const player: Player = {
    name,
    status: 'here',
    awaitedUntil: 0,
    points: 0,
    place: state.ranked + 1,
    answers: {},
  };
  return withNewNames({ ...state, players: [...players, player] });
}

function answered(state: Quiz, seat: number, { index, text }: Answer): Quiz {
  const { setup, now, endsAt } = state;
  const { answers } = state.players[seat] as Player;
  const card = setup.cards[index];
  if (answers[index]) return state;
  if (state.phase !== 'question' || index !== state.index || !card)
    throw new QuizzleError('timeout', 'word-closed');
  if (state.pausedAt !== undefined) throw new QuizzleError('refused', 'room-paused');
  const attempt = attemptAt(card, text, setup.judging);
  const forSpeed = Math.round((POINTS.forSpeed * (endsAt - now)) / (setup.seconds * 1000));
  const points = attempt.verdict === 'right' ? POINTS.right + forSpeed : 0;
  return soonToHost(withPlayer(state, seat, { answers: { ...answers, [index]: { ...attempt, points } } }));
}

function advanced(state: Quiz): Quiz {
  if (state.phase === 'question') return closed(state);
  return opened(state, state.phase === 'lobby' ? 0 : state.index + 1);
}

function opened(state: Quiz, index: number): Quiz {
  const { cards, seconds } = state.setup;
  if (index === cards.length) return { ...state, phase: 'ended' };
  return shown({
    ...state,
    phase: 'question',
    index,
    endsAt: state.now + seconds * 1000,
    pausedAt: undefined,
  });
}

function closed(state: Quiz): Quiz {
  const { index, now } = state;
  const players = state.players.map((player) => {
    const answer = player.answers[index];
    if (answer) return { ...player, points: player.points + answer.points };
    return isSeated(player) ? { ...player, answers: { ...player.answers, [index]: null } } : player;
  });
  const scored = [...state.scored, index];
  return shown(
    ranked({
      ...state,
      players,
      scored,
      phase: 'answer',
      endsAt: now + ANSWER_SHOWN_MS,
      pausedAt: undefined,
    }),
  );
}

/** Answers to the open word count. */
function ended(state: Quiz): Quiz {
  return { ...(state.phase === 'question' ? closed(state) : state), phase: 'ended' };
}

function ranked(state: Quiz): Quiz {
  const order = withPlaces(
    state.players.filter(({ status }) => status !== 'out'),
    ({ name }) => fold(name),
  );
  const places = new Map(order.map(({ points, place }) => [points, place]));
  return {
    ...state,
    players: state.players.map((player) => ({ ...player, place: places.get(player.points) ?? 0 })),
    leaders: order.slice(0, SHOWN_LEADERS).map(({ name, points, place }) => ({ name, points, place })),
    ranked: order.length,
  };
}

function resultSoFar({ players, scored, setup }: Quiz): SeatResult[] {
  return resultsOf(
    players.map(({ status, points, answers }) => ({
      points,
      canWin: status !== 'out',
      isOmitted: status === 'out',
      attempts: scored.flatMap((index) => answers[index] ?? []),
      unreached: scored.flatMap((index) =>
        answers[index] === null ? (setup.cards[index] as Card).word : [],
      ),
    })),
  );
}

function withPlayer(state: Quiz, seat: number, fields: Partial<Player>): Quiz {
  return { ...state, players: state.players.with(seat, { ...(state.players[seat] as Player), ...fields }) };
}

function withNewNames(state: Quiz): Quiz {
  return soonToHost({ ...state, namesVersion: state.namesVersion + 1 });
}

function shown(state: Quiz): Quiz {
  return shownToHost({ ...state, version: state.version + 1 });
}

function shownToHost(state: Quiz): Quiz {
  return {
    ...state,
    hostVersion: state.hostVersion + 1,
    hostNamesVersion: state.namesVersion,
    hostDueAt: undefined,
  };
}

function soonToHost(state: Quiz): Quiz {
  return { ...state, hostDueAt: state.hostDueAt ?? state.now + HOST_BATCH_MS };
}
