import { expect, test } from 'vitest';
import { giveClass, reasonOf } from '../support/classes.js';
import { sharedWorld } from '../support/shared.js';
import { giveDeck, startDuel } from '../support/world.js';

const shared = sharedWorld();
const IN_7B = { class: '7B' };

/** Anna and Luca are pupils of Tess, and Eve is a stranger. */
async function school() {
  const world = shared();
  const [tess, eve] = await Promise.all([world.player('tess'), world.player('eve')]);
  const { cards, code } = await giveClass(world, tess);
  const [anna, luca] = await Promise.all(cards.map((card) => card.logIn()));
  return { ...world, tess, eve, anna, luca, code };
}

test("classmates duel without being friends, and their points show in their class's table alone", async () => {
  const { tess, eve, anna, luca, play } = await school();
  await eve.request('ranking', { all: true });
  await startDuel(anna, luca, { words: 1 });
  await Promise.all([play(anna, 'r'), play(luca, 's')]);
  const { score } = await anna.next('matchEnded');
  expect(score).toBeGreaterThan(0);
  expect(await luca.request('classmates', IN_7B)).toEqual({
    classmates: [{ name: anna.name, online: true }],
    week: [
      { name: anna.name, points: score },
      { name: luca.name, points: 0 },
    ],
  });
  for (const viewer of [eve, anna]) {
    const { ranking, players } = await viewer.request('ranking', { all: true });
    expect([ranking.map(({ name }) => name), players]).toEqual([['eve', 'tess'], 2]);
    for (const by of ['week', 'rating'])
      expect(await viewer.request('standings', { by, all: true })).toMatchObject({ ranking: [], players: 0 });
  }
  expect((await eve.request('ranking', { all: true })).you.place).toBe(1);
  await tess.request('changeClass', { ...IN_7B, weeklyTable: false });
  expect((await luca.request('classmates', IN_7B)).week).toBeUndefined();

  await tess.request('changeClass', { ...IN_7B, archived: true });
  expect(await reasonOf(anna.request('rematch'))).toBe('nobody-named');
});

test('a classmate can be challenged for later, until they block the challenger', async () => {
  const { eve, anna, luca, play, code } = await school();
  await eve.request('joinClass', { code });
  await eve.request('challenge', { name: anna.name, later: true, words: 1 });
  await play(eve, 's');
  expect(await anna.next('invitation')).toMatchObject({ from: 'eve', later: true });
  expect(await reasonOf(eve.request('addFriend', { name: anna.name }))).toBe('classmates-already');
  await anna.request('block', { name: luca.name });
  expect(await reasonOf(luca.request('challenge', { name: anna.name }))).toBe('cannot-be-challenged');
});

test('a pupil and a stranger are unknown users to each other', async () => {
  const { eve, anna } = await school();
  await eve.request('createClass', { class: 'own' });
  const refusalOf = (request) => request.catch((error) => error.toJSON());
  const name = anna.name.toLowerCase();
  for (const verb of ['addFriend', 'removeFriend', 'block', 'challenge', 'addTeacher']) {
    const unknown = await refusalOf(eve.request(verb, { class: 'own', name: 'nobody' }));
    expect(JSON.stringify(await refusalOf(eve.request(verb, { class: 'own', name })))).toBe(
      JSON.stringify(unknown).replaceAll('nobody\\"', `${name}\\"`).replace('"nobody"', `"${name}"`),
    );
  }
  for (const verb of ['addFriend', 'challenge'])
    expect(await reasonOf(anna.request(verb, { name: 'eve' }))).toBe('nobody-named');
});

test('quick pairs a pupil only with a classmate, and only their class can watch', async () => {
  const { tess, eve, anna, luca, guest } = await school();
  const alone = reasonOf(eve.request('quick'));
  await eve.request('score');
  const [match] = await Promise.all([anna.request('quick'), luca.request('quick')]);
  expect((await anna.next('matchStarted')).players.sort()).toEqual([anna.name, luca.name].sort());
  await eve.request('cancelQuick');
  expect(await alone).toBe('search-cancelled');
  const { link: code } = await anna.request('share', match);
  const visitor = await guest();
  await visitor.request('guest');
  for (const stranger of [eve, visitor])
    expect(await reasonOf(stranger.request('watch', { code }))).toBe('watching-for-class-only');
  expect(await tess.request('watch', { code })).toEqual(match);
});

test("a pupil has their own name only in their teacher's room, and a pupil's room is closed to strangers", async () => {
  const { tess, eve, anna, luca } = await school();
  const nameIn = async (host) => {
    const { code } = await host.request('openRoom');
    await anna.request('joinRoom', { code });
    const { you } = await anna.next('room', (room) => room.code === code);
    await anna.request('leaveRoom');
    return { code, name: you.name };
  };
  expect((await nameIn(tess)).name).toBe(anna.name);
  expect((await nameIn(eve)).name).not.toBe(anna.name);
  expect(JSON.stringify(await eve.received('room'))).not.toContain(anna.name);
  const { code } = await nameIn(luca);
  expect(await reasonOf(eve.request('joinRoom', { code }))).toBe('unknown-room-code');
});

test("a pupil's name reaches no stranger through a deck or an appeal", async () => {
  const { tess, eve, anna } = await school();
  await giveDeck(anna);
  expect(await reasonOf(anna.request('shareDeck', { deck: 'animals' }))).toBe('pupil-cannot-share');
  for (const owner of [eve, tess]) {
    await giveDeck(owner, 'pets', { cane: 'dog' });
    const { deck } = await anna.request('addDeck', await owner.request('shareDeck', { deck: 'pets' }));
    await anna.request('review', { deck, word: 'cane', text: 'hound' });
    await anna.request('appeal', { word: 'cane', deck });
    const players = owner === tess ? [anna.name] : [];
    expect((await owner.request('appeals')).appeals).toMatchObject([{ answer: 'hound', players }]);
    expect(await owner.request('waitingAppeals')).toEqual({ count: 1, players });
  }
  expect(JSON.stringify(eve.events)).not.toContain(anna.name);
});
