import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rules as duel } from '../../src/games/duel/rules.js';

const cards = ['uno', 'due', 'tre'].map((word, index) => ({ word, answers: [`secret${index}`] }));
const setup = { match: 'm', players: ['ada', 'bo'], cards, judging: { from: 'it', to: 'en' }, seconds: 60 };

const seat = fc.constantFrom(0, 1);
const input = fc.oneof(
  {
    weight: 8,
    arbitrary: fc.record({
      kind: fc.constant('act'),
      seat,
      action: fc.record({
        kind: fc.constant('answer'),
        index: fc.nat(3),
        text: fc.constantFrom('', 'no', 'secret0', 'secret1', 'secret2'),
      }),
    }),
  },
  fc.record({ kind: fc.constantFrom('drop', 'return', 'return', 'leave', 'wake'), seat }),
);

test('whatever happens, no view holds an answer and the result is the sum of the first verdicts', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(input, fc.nat(3000)), { size: 'medium' }), (steps) => {
      let now = 0;
      let state = duel.start(setup, now);
      const verdicts = [[], []];
      for (const [each, delay] of steps) {
        now += delay;
        const before = structuredClone(state);
        let step = { state };
        try {
          step = duel.step(state, each, now);
        } catch (error) {
          expect(['invalid-request', 'unknown-match']).toContain(error.code);
        }
        expect(state).toEqual(before);
        if (step.reply) {
          expect(each.action.index).toBeLessThanOrEqual(verdicts[each.seat].length);
          verdicts[each.seat][each.action.index] ??= step.reply;
          expect(step.reply).toEqual(verdicts[each.seat][each.action.index]);
        }
        const views = [0, 1].flatMap((viewer) => [
          duel.view(step.state, viewer, state),
          duel.view(step.state, viewer),
        ]);
        expect(JSON.stringify(views)).not.toContain('secret');
        state = step.state;
      }
      const results = duel.result(duel.step(state, { kind: 'wake' }, Math.max(now, 60_000)).state);
      for (const [index, totals] of results.entries()) {
        const count = (verdict) => verdicts[index].filter((reply) => reply.verdict === verdict).length;
        const [right, wrong] = [count('right'), count('wrong')];
        expect(totals).toMatchObject({
          right,
          wrong,
          points: 2 * right - wrong,
          unanswered: 3 - right - wrong,
        });
      }
    }),
  );
});
