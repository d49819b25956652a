import { excerpt } from '../../base/text.js';
import type { TimedInput } from '../../games/input-log.js';
import { modeNamed } from '../../games/modes.js';
import type { GameResult } from '../../games/results.js';
import { type Setup, SPECTATOR } from '../../games/rules.js';
import { GameRunner } from '../../games/runner.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Judgement, ReplayEvent, ServerEvent } from '../../protocol/messages.js';
import type { RatingChange } from '../../protocol/ratings.js';
import { deckNameFor } from '../decks/deck-ids.js';
import { reportFor } from './report.js';
import { type MatchResult, resultOf } from './result.js';

/** An answer is stored as a list, since the names of its fields would take half of a duel's log. */
type StoredInput = TimedInput | [at: number, seat: number, index: number, text: string];

/** A finished match as a replay file holds it: its seed and its inputs, and what the judge and the store said. */
interface MatchLog {
  /** The version of the mode's rules. */
  version: number;
  /** By seat: the accounts that may see the replay. */
  people: (string | null)[];
  announcement: ServerEvent<'matchStarted'>;
  setup: Omit<Setup, 'judging'>;
  rulings: [string, Judgement][];
  inputs: StoredInput[];
  /** On the match's own clock. */
  endedAt: number;
  /** The time of the end by the calendar, if it is known. */
  date?: number;
  scores: number[];
  /** By seat, if the match moved any. */
  ratings?: (RatingChange | undefined | null)[];
}

export function encodeLog(
  { participants, rated, limited, endedAt: date }: MatchResult,
  announcement: MatchLog['announcement'],
  { judging, ...setup }: Setup,
  inputs: TimedInput[],
  endedAt: number,
): string {
  const log: MatchLog = {
    version: modeNamed(announcement.mode).version,
    people: participants.map(({ account }) => account ?? null),
    announcement: { ...announcement, rated, limited },
    setup,
    rulings: [...(judging.rulings ?? [])],
    inputs: inputs.map(([at, input]) =>
      input.kind === 'act' && input.action.kind === 'answer'
        ? [at, input.seat, input.action.index, input.action.text]
        : [at, input],
    ),
    endedAt,
    date,
    scores: participants.map(({ score }) => score),
    ratings: participants.some(({ rating }) => rating) ? participants.map(({ rating }) => rating) : undefined,
  };
  return JSON.stringify(log);
}

export function noReplay(match: string): QuizzleError {
  return new QuizzleError('unknown-match', 'no-replay', { match: excerpt(match) });
}

export type Decision = Pick<ServerEvent<'matchEnded'>, 'outcome' | 'winner' | 'deck'>;

/**
 * Plays a match again by its rules, and returns what one of its players saw. The last event is their report. A `stored`
 * decision stands, since the rules on who wins may have changed.
 */
export function replayFor(account: string, match: string, line: string, stored?: Decision): ReplayEvent[] {
  const log = parsed(match, line);
  const { announcement, setup } = log;
  const { from, to, rated, classic, players } = announcement;
  const seat = log.people.indexOf(account);
  if (seat < 0) throw noReplay(match);
  const mode = modeNamed(announcement.mode);
  if (mode.version !== log.version) throw new QuizzleError('unknown-match', 'rules-have-changed');
  // Whoever had their turn earlier was not there, and sees the match as a spectator did.
  const viewer = setup.playedEarlier?.[seat] ? SPECTATOR : seat;

  const events: ReplayEvent[] = [];
  let now = 0;
  let game: GameResult | undefined;
  let lastQuestion = -1;
  const runner: GameRunner = new GameRunner({
    rules: mode.rules,
    setup: {
      ...setup,
      judging: { from, to, strict: log.announcement.strict, rulings: new Map(log.rulings) },
    },
    clock: { now: () => now, after: () => () => {} },
    show(shownTo, event) {
      // A return from a lost connection repeats the question.
      if (shownTo !== viewer || (event.event === 'question' && event.index === lastQuestion)) return;
      if (event.event === 'question') lastQuestion = event.index;
      events.push({ ...event, atMs: runner.time });
    },
    finished(result) {
      game = result;
    },
    crashed(bug) {
      throw bug;
    },
  });
  runner.isWatched = viewer === SPECTATOR;
  runner.start();
  for (const [at, input] of log.inputs.map(inputFrom)) {
    now = at;
    runner.redo(at, input, (reply) => {
      if (input.kind !== 'act' || input.seat !== viewer || !reply.verdict) return;
      const { action } = input;
      const played = { text: action.text ?? '', ...(action.kind === 'move' && { move: action.move }) };
      events.push({ event: 'verdict', ...played, ...reply, atMs: at } as ReplayEvent);
    });
  }
  runner.catchUp(log.endedAt);
  if (!game) throw new Error(`The log of the match ${match} does not lead to its end.`);

  const result = resultOf(
    {
      ...{
        match,
        mode: announcement.mode,
        deck: classic ? '' : announcement.deck,
        rated,
        origin: { kind: 'challenge' },
      },
      ...{ series: setup.series, endedAt: log.date ?? 0, cards: setup.cards },
      participants: players.map((nickname, at) => ({
        account: log.people[at] ?? undefined,
        nickname,
        ...(setup.playedEarlier?.[at]
          ? { kind: 'earlier', hasResigned: setup.resignedEarlier === at }
          : { kind: 'user' }),
      })),
    },
    game,
  );
  const report = reportFor(result, seat);
  // A latecomer's replay starts where they came in.
  const elapsedMs = seat < setup.players.length ? 0 : (events[0]?.atMs ?? 0);
  const deck = stored?.deck || deckNameFor(account, announcement.deck);
  return [
    { ...announcement, deck, seat: viewer === SPECTATOR ? undefined : seat, elapsedMs, atMs: elapsedMs },
    ...events,
    {
      ...report,
      ...(stored && { outcome: stored.outcome, winner: stored.winner, deck: stored.deck }),
      endedAt: log.date ? report.endedAt : undefined,
      limited: announcement.limited,
      score: log.scores[seat] ?? 0,
      ...log.ratings?.[seat],
      atMs: log.endedAt,
    },
  ];
}

function parsed(match: string, line: string): MatchLog {
  try {
    return JSON.parse(line);
  } catch {
    // A crash has cut the line short.
    throw noReplay(match);
  }
}

function inputFrom(stored: StoredInput): TimedInput {
  if (stored.length === 2) return stored;
  const [at, seat, index, text] = stored;
  return [at, { kind: 'act', seat, action: { kind: 'answer', index, text } }];
}
