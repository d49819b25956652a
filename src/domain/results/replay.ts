import { quoted } from '../../base/text.js';
import type { SeatResult, Setup } from '../../games/contest.js';
import type { TimedInput } from '../../games/input-log.js';
import { modeNamed } from '../../games/modes.js';
import { WATCHER } from '../../games/rules.js';
import { GameRunner } from '../../games/runner.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Judgement, ReplayEvent, ServerEvent } from '../../protocol/messages.js';
import { deckNameFor } from '../decks/deck-ids.js';
import { type Ending, reportFor } from './report.js';

/** A finished match: its seed and its actions, and what the judge and the store said. */
export interface MatchLog {
  /** Of the mode's rules. */
  version: number;
  /** By seat: whose replay it is. */
  people: (string | null)[];
  announcement: ServerEvent<'matchStarted'>;
  setup: Omit<Setup, 'judging'> & { judging?: undefined };
  rulings: [string, Judgement][];
  inputs: TimedInput[];
  endedAt: number;
  scores: Ending['scores'];
}

/** An answer is stored as a list, since the names of its fields would take half of a duel's log. */
type StoredInput = MatchLog['inputs'][number] | [at: number, seat: number, index: number, text: string];

export function encodeLog(log: MatchLog): string {
  const inputs = log.inputs.map((timed): StoredInput => {
    const [at, input] = timed;
    if (input.kind !== 'act' || input.action.kind !== 'answer') return timed;
    return [at, input.seat, input.action.index, input.action.text];
  });
  return JSON.stringify({ ...log, inputs });
}

export function decodeLog(line: string): MatchLog {
  const log = JSON.parse(line) as Omit<MatchLog, 'inputs'> & { inputs: StoredInput[] };
  const inputs = log.inputs.map((stored): MatchLog['inputs'][number] => {
    if (stored.length === 2) return stored;
    const [at, seat, index, text] = stored;
    return [at, { kind: 'act', seat, action: { kind: 'answer', index, text } }];
  });
  return { ...log, inputs };
}

export function noReplay(match: string): QuizzleError {
  return new QuizzleError(
    'unknown-match',
    `There is no replay of ${quoted(match)}: you did not play in it, it has not ended, or it is no longer kept.`,
  );
}

/** Plays a match again by its rules, and returns what one of its players saw. */
export function replayFor(user: string, log: MatchLog): ReplayEvent[] {
  const { announcement, setup, scores } = log;
  const { match: id, from, to } = announcement;
  const seat = log.people.indexOf(user);
  if (seat < 0) throw noReplay(id);
  const mode = modeNamed(announcement.mode);
  if (mode.version !== log.version)
    throw new QuizzleError('unknown-match', 'That match was played under rules that have changed since.');
  // Whoever had their turn earlier was not there, and sees it as a watcher did.
  const viewer = setup.playedEarlier?.[seat] ? WATCHER : seat;

  const events: ReplayEvent[] = [];
  let now = 0;
  let results: SeatResult[] | undefined;
  let lastQuestion = -1;
  const match: GameRunner = new GameRunner({
    game: mode.rules,
    setup: { ...setup, judging: { from, to, rulings: new Map(log.rulings) } },
    clock: { now: () => now, after: () => () => {} },
    show(shownTo, event) {
      // A return from a lost connection repeats the question.
      if (shownTo !== viewer || (event.event === 'question' && event.index === lastQuestion)) return;
      if (event.event === 'question') lastQuestion = event.index;
      events.push({ ...event, atMs: match.time });
    },
    finished(all) {
      results = all;
    },
    crashed(bug) {
      throw bug;
    },
  });
  match.isWatched = viewer === WATCHER;
  match.start();
  for (const [at, input] of log.inputs) {
    now = at;
    match.redo(at, input, (reply) => {
      if (input.kind === 'act' && input.seat === viewer && reply.verdict)
        events.push({ event: 'verdict', text: input.action.text ?? '', ...reply, atMs: at } as ReplayEvent);
    });
  }
  match.catchUp(log.endedAt);
  if (!results) throw new Error(`The log of the match ${id} does not lead to its end.`);

  // A latecomer's replay starts where they came in.
  const elapsedMs = seat < setup.players.length ? 0 : (events[0]?.atMs ?? 0);
  const deck = deckNameFor(user, announcement.deck);
  return [
    { ...announcement, deck, seat: viewer === WATCHER ? undefined : seat, elapsedMs, atMs: elapsedMs },
    ...events,
    { ...reportFor(seat, { match: id, results, scores, series: setup.series }), atMs: log.endedAt },
  ];
}
