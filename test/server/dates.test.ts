import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/base/clock.js';
import { PASSWORD, startWorld } from '../support/world.js';

test('a wall clock that is corrected gives right dates from then on, and shortens no match', async () => {
  let date = 0;
  const world = await startWorld({ date: () => date });
  const [ada] = await world.friends('ada', 'bo');
  const { match } = await ada.request('challenge', { bot: true, words: 1 });
  date = Date.UTC(2027, 5, 1);
  expect(await world.play(ada, 'r')).toMatchObject([{ verdict: 'right' }]);
  world.clock.advance(0);
  expect(await ada.next('matchEnded')).toMatchObject({
    match,
    reason: 'finished',
    endedAt: '2027-06-01T00:00:00.000Z',
  });
  const { token } = await ada.request('login', { name: 'ada', password: PASSWORD });
  await ada.request('resign', await ada.request('challenge', { name: 'bo', later: true }));
  await ada.next('matchAdjourned');
  await world.server.close();

  const back = await (await startWorld({ data: world.data, date: () => date + DAY_MS })).guest();
  await back.request('resume', { token });
  expect((await back.request('history')).waiting).toMatchObject([{ expiresInMs: 6 * DAY_MS }]);
});
