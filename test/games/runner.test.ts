import { expect, test, vi } from 'vitest';
import { duelBot } from '../../src/games/duel/bot.js';
import { rules as duel } from '../../src/games/duel/rules.js';
import { GameRunner } from '../../src/games/runner.js';
import { manualClock, seededRandom } from '../support/basics.js';

const answer = { kind: 'answer', index: 0, text: 'a0' };

function startMatch({ rules = duel, words = 2, seconds = 60, hasBot = false } = {}) {
  const cards = Array.from({ length: words }, (_, n) => ({ word: `w${n}`, answers: [`a${n}`] }));
  const setup = { match: 'm', players: ['ada', 'bo'], cards, judging: { from: 'it', to: 'en' }, seconds };
  const host = {
    clock: manualClock(),
    show: vi.fn(),
    finished: vi.fn(),
    crashed: vi.fn(),
  };
  const bots = hasBot ? [undefined, duelBot(setup, seededRandom(), 'medium')] : [];
  const match = new GameRunner({ rules, setup, bots, ...host });
  match.start();
  return { match, ...host };
}

test('an answer after the deadline does not count, even if the timer is late', () => {
  const { match, clock, finished } = startMatch();
  clock.jump(60_000);
  expect(() => match.act(0, answer, () => {})).toThrow(/over/);
  expect(finished).toHaveBeenCalledOnce();
  expect(finished.mock.calls[0][0].seats[0].points).toBe(0);
  expect(clock.timers).toBe(0);
});

test('a game that throws voids its match, once, and leaves no timer', () => {
  const bug = new Error('a bug');
  const step = () => {
    throw bug;
  };
  const { match, clock, finished, crashed } = startMatch({ rules: { ...duel, step }, hasBot: true });
  expect(() => match.act(0, answer, () => {})).toThrow(/called off/);
  match.take({ kind: 'stop' });
  expect(crashed.mock.calls).toEqual([[bug]]);
  expect(finished).not.toHaveBeenCalled();
  expect(clock.timers).toBe(0);
});

test('a game that throws after its verdict does not get the request a second reply', () => {
  const view = (state, seat, seen) => {
    if (seen) throw new Error('a bug');
    return duel.view(state, seat);
  };
  const { match, crashed } = startMatch({ rules: { ...duel, view } });
  const reply = vi.fn();
  expect(() => match.act(0, answer, reply)).not.toThrow();
  expect(reply).toHaveBeenCalledOnce();
  expect(crashed).toHaveBeenCalledOnce();
});

test('the bot finishes in time, and is neither perfect nor hopeless', () => {
  const { clock, show, finished } = startMatch({ words: 50, seconds: 10, hasBot: true });
  clock.advance(9999);
  expect(show.mock.lastCall).toMatchObject([0, { event: 'progress', answered: 50, status: 'finished' }]);
  clock.advance(1);
  const { right } = finished.mock.calls[0][0].seats[1];
  expect(right).toBeGreaterThan(20);
  expect(right).toBeLessThan(45);
});
