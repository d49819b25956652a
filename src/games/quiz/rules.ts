import { HOUR_MS } from '../../base/clock.js';
import { fold, quoted } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import { MAX_ROOM_PLAYERS, type RoomCommand } from '../../protocol/rooms.js';
import { attemptAt } from '../../words/attempt.js';
import { MAX_WORD_LENGTH } from '../../words/cards.js';
import type { Rules } from '../rules.js';
import {
  HOST_SEAT,
  isIn,
  isSeated,
  type Pupil,
  type Room,
  type RoomAction,
  type RoomKinds,
} from './state.js';
import { ANSWER_SHOWN_MS, viewOf } from './view.js';

const POINTS = { right: 100, forSpeed: 50 };
const LEADERS = 10;
/** The host hears of joins and answers in batches, or a full room would cost a message about everyone for each one. */
export const HOST_BATCH_MS = 200;
/** A room that waits this long for its host ends. */
export const ABANDONED_MS = 2 * HOUR_MS;
/** Seats are not reused, so coming and going has a limit too. */
const MAX_SEATS = 3 * MAX_ROOM_PLAYERS;

/** Everyone gets the same word at once, at the host's pace. */
export const room: Rules<Room, RoomKinds> = {
  start: (setup, now) => ({
    setup,
    now,
    phase: 'lobby',
    index: 0,
    endsAt: now + ABANDONED_MS,
    isLocked: false,
    pupils: [{ name: '', key: '', status: 'out', points: 0, place: 0, firstWord: 0, answers: {} }],
    scored: [],
    leaders: [],
    ranked: 0,
    scene: 0,
    hostScene: 0,
    roster: 0,
    hostRoster: 0,
  }),

  step(before, input, now) {
    const state = { ...before, now };
    if (state.phase === 'ended') {
      if (input.kind === 'act' || input.kind === 'join')
        throw new QuizzleError('unknown-room', 'That room has ended.');
      return { state };
    }
    switch (input.kind) {
      case 'stop':
        return { state: ended(state) };
      case 'wake':
        return { state: woken(state) };
      case 'join':
        return { state: joined(state, input.name) };
      case 'act':
        return acted(state, input.seat, input.action);
      default:
        return { state: moved(state, input.seat, input.kind) };
    }
  },

  wakeAt: (state) => Math.min(deadlineOf(state), state.hostDueAt ?? Number.POSITIVE_INFINITY),

  view(state, seat, seen) {
    const isUnchanged =
      seat === HOST_SEAT
        ? seen?.hostScene === state.hostScene
        : seen?.scene === state.scene && seen.pupils[seat] === state.pupils[seat];
    const view = isUnchanged ? undefined : viewOf(state, seat, seen);
    return view ? [view] : [];
  },

  result: (state) =>
    state.phase === 'ended'
      ? state.pupils.map(({ answers }, seat) => ({
          view: viewOf(state, seat),
          attempts: state.scored
            .flatMap((index) => answers[index] ?? [])
            .map(({ word, verdict, spelling, typed }) => ({ word, verdict, spelling, typed })),
        }))
      : undefined,
};

function deadlineOf({ pausedAt, endsAt }: Room): number {
  return pausedAt === undefined ? endsAt : pausedAt + ABANDONED_MS;
}

function woken(state: Room): Room {
  if (state.now < deadlineOf(state)) return state.hostDueAt === undefined ? state : shownToHost(state);
  return state.phase === 'lobby' || state.pausedAt !== undefined ? ended(state) : advanced(state);
}

function acted(state: Room, seat: number, action: RoomAction): { state: Room; reply: RoomKinds['reply'] } {
  if ((action.kind === 'answer') === (seat === HOST_SEAT))
    throw new QuizzleError(
      'invalid-request',
      seat === HOST_SEAT ? 'The host does not answer.' : 'Only the host can do that.',
    );
  if (action.kind === 'answer') return { state: answered(state, seat, action), reply: {} };
  if (action.kind !== 'remove') return { state: commanded(state, action.kind), reply: {} };
  const key = fold(action.name ?? '');
  const removedSeat = state.pupils.findIndex((pupil) => isIn(pupil) && pupil.key === key);
  if (removedSeat < 0)
    throw new QuizzleError('unknown-user', `Nobody in the room is called ${quoted(action.name ?? '')}.`);
  const rest = withPupil({ ...state, roster: state.roster + 1 }, removedSeat, { status: 'out' });
  // Their name must leave the leaderboard at once.
  return { state: isAnsweredByAll(rest) ? closed(rest) : shown(ranked(rest)), reply: { removedSeat } };
}

function commanded(state: Room, command: Exclude<RoomCommand, 'remove'>): Room {
  const { phase, pausedAt, now } = state;
  switch (command) {
    case 'next':
      return advanced(state);
    case 'skip':
      return phase === 'question' ? opened(state, state.index + 1) : state;
    case 'pause':
      return phase === 'lobby' || pausedAt !== undefined ? state : shown({ ...state, pausedAt: now });
    case 'resume':
      return pausedAt === undefined
        ? state
        : shown({ ...state, pausedAt: undefined, endsAt: state.endsAt + now - pausedAt });
    case 'lock':
    case 'unlock':
      return shownToHost({ ...state, isLocked: command === 'lock' });
    case 'end':
      return ended(state);
  }
}

function joined(state: Room, name: string): Room {
  const { pupils, phase, index } = state;
  const key = fold(name);
  if (state.isLocked) throw new QuizzleError('refused', 'The host has locked the room.');
  if (pupils.some((pupil) => pupil.key === key && isIn(pupil)))
    throw new QuizzleError('name-taken', `Someone in the room is called ${name} already.`);
  if (pupils.length > MAX_SEATS || pupils.filter(isSeated).length >= MAX_ROOM_PLAYERS)
    throw new QuizzleError('busy', 'The room is full.');
  const pupil: Pupil = {
    name,
    key,
    status: 'here',
    points: 0,
    place: state.ranked + 1,
    firstWord: index + Number(phase === 'answer'),
    answers: {},
  };
  return soonToHost({ ...state, pupils: [...pupils, pupil], roster: state.roster + 1 });
}

function moved(state: Room, seat: number, how: 'drop' | 'return' | 'leave'): Room {
  const pupil = state.pupils[seat] as Pupil;
  if (!isSeated(pupil)) return state;
  if (how !== 'leave') return withPupil(state, seat, { status: how === 'drop' ? 'away' : 'here' });
  const hasPlayed = Object.keys(pupil.answers).length > 0;
  const rest = withPupil({ ...state, roster: state.roster + 1 }, seat, {
    status: hasPlayed ? 'left' : 'out',
  });
  return isAnsweredByAll(rest) ? closed(rest) : soonToHost(rest);
}

function answered(state: Room, seat: number, { index, text }: Extract<RoomAction, { kind: 'answer' }>): Room {
  const { setup, now, endsAt } = state;
  const pupil = state.pupils[seat] as Pupil;
  const card = setup.cards[index];
  if (pupil.answers[index]) return state;
  if (state.phase !== 'question' || index !== state.index || !card)
    throw new QuizzleError('timeout', 'That word has closed.');
  if (state.pausedAt !== undefined) throw new QuizzleError('refused', 'The room is paused.');
  const attempt = attemptAt(card, text, setup.judging);
  const points =
    attempt.verdict === 'right'
      ? POINTS.right + Math.round((POINTS.forSpeed * (endsAt - now)) / (setup.seconds * 1000))
      : 0;
  const answer = { ...attempt, text: text.trim().slice(0, MAX_WORD_LENGTH), points };
  const next = withPupil(state, seat, { answers: { ...pupil.answers, [index]: answer } });
  return isAnsweredByAll(next) ? closed(next) : soonToHost(next);
}

/** Nobody waits for a player whose connection is gone. */
function isAnsweredByAll({ phase, pausedAt, pupils, index }: Room): boolean {
  return (
    phase === 'question' &&
    pausedAt === undefined &&
    pupils.every(({ status, answers }) => status !== 'here' || answers[index]) &&
    pupils.some(({ status }) => status === 'here')
  );
}

function advanced(state: Room): Room {
  if (state.phase === 'question') return closed(state);
  return opened(state, state.phase === 'lobby' ? 0 : state.index + 1);
}

function opened(state: Room, index: number): Room {
  const { cards, seconds } = state.setup;
  if (index === cards.length) return ended({ ...state, phase: 'answer' });
  return shown({
    ...state,
    phase: 'question',
    index,
    endsAt: state.now + seconds * 1000,
    pausedAt: undefined,
  });
}

function closed(state: Room): Room {
  const { index, now } = state;
  const pupils = state.pupils.map((pupil) => ({
    ...pupil,
    points: pupil.points + (pupil.answers[index]?.points ?? 0),
  }));
  return shown(
    ranked({
      ...state,
      pupils,
      phase: 'answer',
      scored: [...state.scored, index],
      endsAt: now + ANSWER_SHOWN_MS,
      pausedAt: undefined,
    }),
  );
}

function ended(state: Room): Room {
  return shown({
    ...ranked(state.phase === 'question' ? closed(state) : state),
    phase: 'ended',
    pausedAt: undefined,
  });
}

/** Equal points share a place. */
function ranked(state: Room): Room {
  const order = state.pupils.filter(isIn).sort((a, b) => b.points - a.points || (a.key < b.key ? -1 : 1));
  const places = new Map<number, number>();
  for (const [at, { points }] of order.entries()) if (!places.has(points)) places.set(points, at + 1);
  const placeOf = ({ points }: Pupil) => places.get(points) ?? 0;
  return {
    ...state,
    pupils: state.pupils.map((pupil) => ({ ...pupil, place: placeOf(pupil) })),
    leaders: order
      .slice(0, LEADERS)
      .map((pupil) => ({ name: pupil.name, points: pupil.points, place: placeOf(pupil) })),
    ranked: order.length,
  };
}

function withPupil(state: Room, seat: number, fields: Partial<Pupil>): Room {
  return { ...state, pupils: state.pupils.with(seat, { ...(state.pupils[seat] as Pupil), ...fields }) };
}

function shown(state: Room): Room {
  return shownToHost({ ...state, scene: state.scene + 1 });
}

function shownToHost(state: Room): Room {
  return { ...state, hostScene: state.hostScene + 1, hostRoster: state.roster, hostDueAt: undefined };
}

function soonToHost(state: Room): Room {
  return { ...state, hostDueAt: state.hostDueAt ?? state.now + HOST_BATCH_MS };
}
