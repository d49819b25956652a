import { expect, test } from 'vitest';
import { InputLog, MAX_LOGGED_INPUTS } from '../../src/games/input-log.js';

const move = (seat, move, more) => ({ kind: 'act', seat, action: { kind: 'move', move, ...more } });

test('a log gives back each input as it came, and holds moves that are alike once', () => {
  const inputs = [move(0, '1'), move(1, '1'), move(0, '2'), move(0, '1', { text: 'dog' }), move(0, '1')];
  const log = new InputLog();
  for (const [at, input] of inputs.entries()) log.add(at, input);
  const taken = log.take();
  expect(taken).toEqual([...inputs.entries()]);
  expect(taken[4][1]).toBe(inputs[0]);
});

test('a log that has grown too long gives nothing, rather than a part', () => {
  const log = new InputLog();
  for (let at = 0; at <= MAX_LOGGED_INPUTS; at++) log.add(at, move(0, 'up'));
  expect(log.take()).toBeUndefined();
});
