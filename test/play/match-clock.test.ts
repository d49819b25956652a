import { expect, test } from 'vitest';
import { GameRunner } from '../../src/games/runner.js';
import { rules } from '../../src/games/tanks/rules.js';
import { MatchClock } from '../../src/play/match-clock.js';
import { manualClock } from '../support/basics.js';
import { setupFor } from '../support/rules.js';

function startTanks(real) {
  const [tickTimes, lateness] = [[], []];
  const match = new GameRunner({
    rules,
    setup: setupFor('tanks'),
    clock: new MatchClock(real, (ms) => lateness.push(ms)),
    show: (seat, { event }) => seat === 0 && event === 'change' && tickTimes.push(real.now()),
  });
  match.start();
  return { match, tickTimes, lateness };
}

test('after a stall, games do not race through the ticks that they missed, nor fall into step', () => {
  const real = manualClock();
  const first = startTanks(real);
  real.advance(30);
  const second = startTanks(real);
  real.jump(5010);
  real.advance(0);
  expect([first.lateness, second.lateness]).toEqual([[4940], [4910]]);
  real.advance(200);
  expect([first.tickTimes.length, second.tickTimes.length]).toEqual([3, 3]);
  expect(second.tickTimes[2] - first.tickTimes[2]).toBe(30);
});

test('a late tick counts as late when a move comes in ahead of its timer', () => {
  const real = manualClock();
  const { match, lateness } = startTanks(real);
  real.jump(120);
  match.act(0, { kind: 'move', move: 'up' }, () => {});
  real.advance(80);
  expect(lateness).toEqual([20, 0]);
});
