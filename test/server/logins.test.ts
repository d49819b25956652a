import { expect, test } from 'vitest';
import { REQUESTS } from '../../src/protocol/messages.js';
import { refusal } from '../support/basics.js';
import { commandLine } from '../support/cli.js';
import { sharedWorld } from '../support/shared.js';
import { adminOf, giveDeck, PASSWORD, startDuel } from '../support/world.js';

const shared = sharedWorld();

async function another(world, name, credentials = { password: PASSWORD }) {
  const client = await world.guest();
  const login = await client.request(credentials.token ? 'resume' : 'login', {
    name,
    online: false,
    ...credentials,
  });
  return Object.assign(client, login);
}

test('a logout ends the connections on its token, and no others', async () => {
  const world = shared();
  const ada = await world.player('ada');
  const [same, other] = [await another(world, 'ada', { token: ada.token }), await another(world, 'ada')];
  await same.request('logout');
  expect((await ada.closed).code).toBe('login-ended');
  expect(await other.request('score')).toEqual({ score: 0 });
});

test('a new password needs the old one, and revokes every other login', async () => {
  const world = shared();
  const ada = await world.player('ada');
  const thief = await another(world, 'ada');
  expect(await refusal(thief.request('changePassword', { password: 'guess', newPassword: 'mine' }))).toBe(
    'wrong-password',
  );
  const { token } = await ada.request('changePassword', { password: PASSWORD, newPassword: 'new' });
  expect((await thief.closed).code).toBe('login-ended');
  const attempts = [
    { token: ada.token },
    { token: thief.token },
    { password: PASSWORD },
    { token },
    { password: 'new' },
  ];
  expect(await Promise.all(attempts.map((each) => refusal(another(world, 'ada', each))))).toEqual([
    'not-logged-in',
    'not-logged-in',
    'wrong-password',
    'not refused',
    'not refused',
  ]);
});

test('people are told who added them, now or when they next come, until they dismiss it', async () => {
  const world = shared();
  const [ada, bo, cy] = await Promise.all(['ada', 'bo', 'cy'].map((name) => world.player(name)));
  await bo.request('addFriend', { name: 'ada' });
  expect(await ada.next('friendAdded')).toEqual({ event: 'friendAdded', name: 'bo' });
  await ada.request('dismiss', { friend: 'bo' });
  await ada.request('resume', { token: ada.token, online: false });
  for (const name of ['addFriend', 'removeFriend', 'addFriend']) await cy.request(name, { name: 'ada' });
  for (const _ of [1, 2]) await ada.request('resume', { token: ada.token }).then(() => ada.request('score'));
  expect((await ada.received('friendAdded')).map(({ name }) => name)).toEqual(['bo', 'cy', 'cy']);
});

test('a block ends the friendship and its invitation, and lasts until it is lifted', async () => {
  const world = shared();
  const [ada, bo] = await world.friends('ada', 'bo');
  const challenge = refusal(bo.request('challenge', { name: 'ada' }));
  await ada.next('invitation');
  await ada.request('block', { name: 'BO' });
  expect([await challenge, await ada.request('blocked'), await bo.request('friends')]).toEqual([
    'not-friends',
    { blocked: ['bo'] },
    { friends: [] },
  ]);
  expect(await refusal(ada.request('addFriend', { name: 'bo' }))).toBe('refused');
  await bo.request('deleteAccount', { password: PASSWORD });
  const again = await world.player('Bo');
  expect(await refusal(again.request('addFriend', { name: 'ada' }))).toBe('refused');
  await ada.request('unblock', { name: 'bo' });
  expect(await again.request('addFriend', { name: 'ada' })).toEqual({});
});

test('a deleted account leaves nothing to whoever takes the name, and its opponent keeps the points', async () => {
  const world = shared();
  const [ada, bo] = await world.friends('ada', 'bo');
  await giveDeck(ada);
  await bo.request('addDeck', await ada.request('shareDeck', { deck: 'animals' }));
  await startDuel(ada, bo, { words: 2 });
  await world.play(ada, 'r');
  expect(await refusal(ada.request('deleteAccount', { password: 'guess' }))).toBe('wrong-password');
  await ada.request('deleteAccount', { password: PASSWORD });
  const heir = await world.player('ada');
  await world.play(bo, 'rr');
  expect(await bo.next('matchEnded')).toMatchObject({ score: 4 });
  expect(await heir.request('history')).toMatchObject({ total: 0 });
  expect([await heir.request('score'), await heir.request('friends'), heir.events]).toEqual([
    { score: 0 },
    { friends: [] },
    [],
  ]);
  expect(await refusal(bo.request('deck', { deck: 'ada/animals' }))).toBe('unknown-deck');
  expect(await refusal(another(world, 'ada', { token: ada.token }))).toBe('not-logged-in');
});

test('a ban ends a match, revokes the tokens and hides the name from the ranking of all', async () => {
  const world = shared();
  const [ada, bo] = await world.friends('ada', 'bo');
  await startDuel(ada, bo, { words: 1 });
  await world.play(ada, 'r');
  await ada.request('ranking', { all: true });
  await (await adminOf(world.data)).request('ban', { name: 'bo' });
  expect(await ada.next('matchEnded')).toMatchObject({ outcome: 'won' });
  expect(await ada.request('ranking', { all: true })).toMatchObject({ players: 1 });
  expect(await refusal(another(world, 'bo', { token: bo.token }))).toBe('not-logged-in');
});

test("no admin's request is open to a user", async () => {
  const ada = await shared().player('ada');
  const names = Object.keys(REQUESTS).filter(
    (name) => REQUESTS[name].type > REQUESTS.admin.type && REQUESTS[name].type < 80,
  );
  expect(names).toContain('restore');
  for (const name of names)
    expect(await refusal(ada.request(name, { name: 'ada', password: 'x', staged: 'x' })), name).toBe(
      'not-logged-in',
    );
});

test('passwd, block and delete-account work from the command line', async () => {
  const world = shared();
  const cli = commandLine({ server: world.address });
  await world.player('bo');
  await cli.register('ada');
  expect((await cli.feed(`${PASSWORD}\nnew\n`, 'passwd', '--password-stdin')).status).toBe(0);
  await cli.run('block', 'bo');
  expect((await cli.run('block')).stdout).toBe('bo\n');
  expect((await cli.feed(`${PASSWORD}\n`, 'delete-account', '--password-stdin')).status).toBe(1);
  expect((await cli.feed('new\n', 'delete-account', '--password-stdin')).stdout).toBe('ada is deleted.\n');
  expect((await cli.json('score')).error.code).toBe('not-logged-in');
});
