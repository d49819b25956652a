import { expect, test } from 'vitest';
import { refusal } from '../support/basics.js';
import { classroomIn } from '../support/rooms.js';
import { startDuel, startWorld } from '../support/world.js';

const lookUps = (client, deck, word) =>
  Promise.all(
    [
      client.request('deck', { deck }),
      client.request('check', { deck, answers: [{ word, text: 'x' }] }),
      client.request('review', { deck, word, text: '' }),
    ].map(refusal),
  );
const [OPEN, CLOSED] = ['not refused', 'busy'].map((code) => Array(3).fill(code));

/** In a cluster, the balancer leads these to different nodes. */
async function otherConnections(world, { token }) {
  const clients = [await world.guest(), await world.guest()];
  for (const client of clients) await client.request('resume', { token, online: false });
  return clients;
}

test('a rated duel closes its deck, in both directions, to every connection of its players', async () => {
  const world = await startWorld();
  const [ada, bo] = await world.friends('ada', 'bo');
  const others = await otherConnections(world, ada);
  await startDuel(ada, bo, { words: 1 });
  const { match, word } = await ada.next('question');
  for (const client of [ada, bo, ...others]) expect(await lookUps(client, 'IT-en', word)).toEqual(CLOSED);
  expect(await refusal(ada.request('deck', { deck: 'en-it' }))).toBe('busy');
  expect(await refusal(ada.request('deck', { deck: 'fr-en', level: 1 }))).toBe('not refused');

  for (const each of [ada, bo]) await each.request('answer', { match, index: 0, text: 'zzz' });
  await ada.next('matchEnded');
  expect(await lookUps(others[0], 'it-en', word)).toEqual(OPEN);

  const second = await startDuel(ada, bo, { words: 1 });
  const requests = [
    ['report', { match }],
    ['replay', { match }],
    ['openRoom', { deck: 'it-en' }],
  ];
  for (const request of requests) expect(await refusal(others[0].request(...request))).toBe('busy');
  expect((await others[0].request('stats')).weakest).toEqual([]);
  for (const each of [ada, bo]) await each.request('answer', { match: second, index: 0, text: 'zzz' });
  await ada.next('matchEnded');
  expect((await others[0].request('stats')).weakest).not.toEqual([]);

  await ada.request('challenge', { bot: true });
  expect(await lookUps(others[1], 'it-en', word)).toEqual(OPEN);
});

test('a quiz closes its deck to its players, also one who leaves during a word, and not to its host', async () => {
  const world = await startWorld();
  const { host, code, run } = await classroomIn(world, ['Zoe']);
  const ada = await world.player('ada');
  await ada.request('addDeck', await host.request('shareDeck', { deck: 'animals' }));
  const others = await otherConnections(world, ada);
  await ada.request('joinRoom', { code });
  await run('next');
  for (const client of others) expect(await lookUps(client, 'teacher/animals', 'cane')).toEqual(CLOSED);
  expect(await lookUps(host, 'animals', 'cane')).toEqual(OPEN);
  await ada.request('leaveRoom');
  expect(await lookUps(ada, 'teacher/animals', 'cane')).toEqual(CLOSED);
  await run('end');
  expect(await lookUps(ada, 'teacher/animals', 'cane')).toEqual(OPEN);
});
