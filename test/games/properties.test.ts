import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { encodeLog, replayFor } from '../../src/domain/results/replay.js';
import { reportFor } from '../../src/domain/results/report.js';
import { resultOf } from '../../src/domain/results/result.js';
import { Mirror } from '../../src/games/mirror.js';
import { modeNamed, modeSummaries } from '../../src/games/modes.js';
import { SPECTATOR } from '../../src/games/rules.js';
import { GameRunner } from '../../src/games/runner.js';
import { QuizzleError } from '../../src/protocol/errors.js';
import { manualClock } from '../support/basics.js';
import { answerTo, setupFor } from '../support/rules.js';

const RUNS = { numRuns: 40 };
const throughJson = (value) => JSON.parse(JSON.stringify(value));

const step = fc.record({
  kind: fc.oneof(
    { weight: 30, arbitrary: fc.constantFrom('move', 'move', 'move', 'answer') },
    fc.constantFrom('drop', 'return', 'return', 'join', 'join', 'leave'),
  ),
  seat: fc.nat(100),
  choice: fc.nat(100),
  knows: fc.boolean(),
  afterMs: fc.nat(400),
});
const scriptsFor = ({ mostPlayers, hasClassic }) =>
  fc.record({
    seats: fc.integer({ min: 2, max: mostPlayers }),
    classic: hasClassic ? fc.boolean() : fc.constant(false),
    seed: fc.nat(9999).map((n) => n / 10_000),
    steps: fc.array(step, { minLength: 20, maxLength: 150, size: 'max' }),
  });

/** Plays a script to the end of the match. `observe` is called after each event, with the viewer's mirror. */
function play(name, { steps, ...terms }, observe = () => {}) {
  const mode = modeNamed(name);
  const setup = setupFor(name, { seconds: 20, ...terms });
  const clock = manualClock();
  const origin = clock.now();
  const mirrors = new Map();
  const run = { setup, inputs: [], shown: [] };
  const match = new GameRunner({
    rules: mode.rules,
    setup,
    clock: { now: () => clock.now() - origin, after: clock.after },
    show(seat, event) {
      if (!mirrors.has(seat)) mirrors.set(seat, new Mirror(mode, { seat, elapsedMs: 0 }));
      mirrors.get(seat).take(throughJson(event));
      if (seat === 0) run.shown.push(event);
      observe({ match, seat, event, mirror: mirrors.get(seat) });
    },
    took: (at, input) => run.inputs.push([at, input]),
    finished: (game) => Object.assign(run, { game, endedAt: match.time }),
    crashed(bug) {
      throw bug;
    },
  });
  match.isWatched = true;
  match.start();
  let { seats } = terms;
  for (const { kind, choice, knows, afterMs, ...step } of steps) {
    clock.advance(afterMs);
    const seat = step.seat % seats;
    const { sight, question } = mirrors.get(seat) ?? {};
    const options =
      (sight && mode.board.turn?.(sight)?.options) ??
      Object.values(mode.board?.keys ?? { any: '1' }).map((move) => ({ move }));
    const { move, word } = kind === 'answer' ? (question ?? {}) : options[choice % options.length];
    const text = (knows && answerTo(word)) || 'no';
    try {
      if (run.game) break;
      if (kind === 'move') match.act(seat, { kind, move, text }, () => {});
      else if (kind === 'answer') match.act(seat, { kind, index: question?.index ?? 0, text }, () => {});
      else if (kind !== 'join') match.take({ kind, seat });
      else {
        match.take({ kind: 'return', seat: match.join('late') });
        seats++;
      }
    } catch (error) {
      if (!(error instanceof QuizzleError)) throw error;
    }
  }
  clock.advance(600_000);
  expect(run.game.seats).toHaveLength(seats);
  return run;
}

describe.each(modeSummaries())('$title', (summary) => {
  const { mode: name } = summary;
  const holds = (check) => fc.assert(fc.property(scriptsFor(summary), check), RUNS);

  test('the same seed and actions give the same match, whatever was played between', () => {
    holds((script) => {
      const first = JSON.stringify(play(name, script));
      play(name, { ...script, seed: 1 - script.seed, steps: [] });
      expect(JSON.stringify(play(name, script))).toBe(first);
    });
  });

  test('the log replays to the same events and the same result', () => {
    holds((script) => {
      const { setup, inputs, endedAt, game, shown } = play(name, script);
      const players = game.seats.map((_, seat) => setup.players[seat] ?? 'late');
      const participants = players.map((nickname) => ({ account: nickname, nickname, kind: 'user' }));
      const about = { match: 'm', mode: name, deck: 'it-en', rated: false };
      const result = resultOf({ ...about, endedAt: 1, participants, cards: setup.cards }, game);
      const announcement = { event: 'matchStarted', ...about, players, ...setup.judging };
      const events = replayFor('player0', 'm', encodeLog(result, announcement, setup, inputs, endedAt));
      const changesIn = (all) => JSON.stringify(all.flatMap(({ change }) => change ?? []));
      expect(changesIn(events)).toBe(changesIn(shown));
      expect(events.at(-1)).toEqual({ ...reportFor(result, 0), atMs: endedAt });
    });
  });
});

describe.each(modeSummaries().filter(({ mode }) => modeNamed(mode).board))('$title', (summary) => {
  const { mode: name } = summary;

  test("the snapshot plus the changes is the server's board at every tick, for every viewer", () => {
    fc.assert(
      fc.property(scriptsFor(summary), (script) => {
        let compared = 0;
        play(name, script, ({ match, seat, mirror }) => {
          const { sight } = mirror;
          if (!sight || (seat > 0 && seat < script.seats - 1)) return;
          const [{ board }] = match.look(SPECTATOR);
          // The quick comparison depends on the order of the keys.
          if (JSON.stringify(sight.board) !== JSON.stringify(board)) expect(sight.board).toEqual(board);
          compared++;
        });
        expect(compared).toBeGreaterThan(0);
      }),
      RUNS,
    );
  });
});

test.each(['connect4', 'tanks'])('no event of %s holds an answer', (name) => {
  fc.assert(
    fc.property(scriptsFor({ mostPlayers: 2 }), (script) => {
      const events = [];
      play(name, script, ({ event }) => events.push(event));
      expect(JSON.stringify(events)).not.toContain('secret');
    }),
    RUNS,
  );
});
