import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { giveClass, reasonOf } from '../support/classes.js';
import { sharedWorld } from '../support/shared.js';
import { adminOf, PASSWORD, startWorld } from '../support/world.js';

const shared = sharedWorld();
const IN_7B = { class: '7B' };

async function school(...others) {
  const world = shared();
  const [tess, ...players] = await Promise.all(['tess', ...others].map((name) => world.player(name)));
  const logsIn = async ({ name, password }) =>
    reasonOf((await world.guest()).request('login', { name, password, online: false }));
  return { ...world, tess, players, logsIn, ...(await giveClass(world, tess)) };
}

const rosterOf = async (teacher, name = '7B') =>
  (await teacher.request('class', { class: name })).pupils.map(({ pupil }) => pupil);

test('each pupil gets an account that logs in by card and by password, and a list added again adds only the new', async () => {
  const { tess, cards, logsIn } = await school();
  expect(cards.map(({ pupil }) => pupil)).toEqual(['Anna Rossi', 'Luca Neri']);
  expect(cards[0].name).toMatch(/^[A-Z][a-z]+[A-Z][a-z]+\d{3}$/);
  expect(cards[0].password).toMatch(/^(?:[a-z]+-){3}\d\d$/);
  expect((await cards[0].logIn()).name).toBe(cards[0].name);
  expect(await logsIn(cards[1])).toBe('accepted');
  expect(
    await tess.request('addPupils', { class: '7b', pupils: ['Rossi, Anna', 'Luca Neri', 'Luca Neri'] }),
  ).toMatchObject({ pupils: [{ pupil: 'Luca Neri' }], known: ['Rossi, Anna', 'Luca Neri'] });
  expect(await reasonOf(tess.request('resetPupil', { ...IN_7B, name: 'Luca Neri' }))).toBe(
    'pupil-name-ambiguous',
  );
});

test('bad input and limits are refused whole', async () => {
  const { tess, cards, guest } = await school();
  const add = (pupils) => reasonOf(tess.request('addPupils', { ...IN_7B, pupils }));
  expect(await add(['Mia', ' '])).toBe('bad-real-name');
  expect(await add(['Mia\u001b[2J'])).toBe('bad-real-name');
  expect(await add(Array(199).fill('Mia'))).toBe('too-many-pupils');
  expect(await rosterOf(tess)).toHaveLength(2);
  expect(await reasonOf(tess.request('createClass', { class: '7b' }))).toBe('class-name-in-use');
  expect(await reasonOf(tess.request('createClass', { class: '' }))).toBe('bad-class-name');
  for (let count = 1; count < 40; count++) await tess.request('createClass', { class: `${count}` });
  expect(await reasonOf(tess.request('createClass', { class: 'more' }))).toBe('too-many-classes');
  expect(await reasonOf((await cards[0].logIn()).request('createClass', { class: 'x' }))).toBe(
    'pupils-cannot-teach',
  );
  for (const card of ['', 'tess.', `${cards[0].name}.`, cards[0].link.replace(cards[0].name, cards[1].name)])
    expect(await reasonOf((await guest()).request('cardLogin', { card }))).toBe('card-ended');
});

test('a reset ends the old card, password and logins', async () => {
  const { tess, cards, logsIn, guest } = await school();
  const anna = await cards[0].logIn();
  const card = await tess.request('resetPupil', { ...IN_7B, name: 'anna rossi' });
  expect(await anna.closed).toMatchObject({ reason: 'card-replaced' });
  expect(await reasonOf(cards[0].logIn())).toBe('card-ended');
  expect(await logsIn(cards[0])).toBe('not-their-password');
  expect(await reasonOf((await guest()).request('resume', { token: anna.token }))).toBe('token-expired');
  expect(await logsIn(card)).toBe('accepted');
  expect(await (await guest()).request('cardLogin', { card: card.link })).toMatchObject({ name: anna.name });
});

test('a new password, from the pupil or the admin, ends the card, and the teacher can still reset it', async () => {
  const { tess, cards, logsIn, data } = await school();
  const anna = await cards[0].logIn();
  await anna.request('changePassword', { password: cards[0].password, newPassword: PASSWORD });
  await (await adminOf(data)).request('resetPassword', { name: cards[1].name, password: PASSWORD });
  for (const card of cards) expect(await reasonOf(card.logIn())).toBe('card-ended');
  expect(await logsIn(await tess.request('resetPupil', { ...IN_7B, name: anna.name }))).toBe('accepted');
});

test('someone with an account joins by the link, keeps their password, and needs a new link once removed', async () => {
  const { tess, players, link, code } = await school('bo');
  const [bo] = players;
  expect(await bo.request('classByCode', { code: link })).toMatchObject({ ...IN_7B, teachers: ['tess'] });
  await bo.request('joinClass', { code: code.toLowerCase(), pupil: 'Bo Berg' });
  await bo.request('joinClass', { code: link });
  expect(await rosterOf(tess)).toEqual(['Anna Rossi', 'Luca Neri', 'Bo Berg']);
  expect(await reasonOf(tess.request('resetPupil', { ...IN_7B, name: 'bo' }))).toBe(
    'not-your-pupils-account',
  );
  expect(await tess.request('removePupil', { ...IN_7B, name: 'bo' })).toMatchObject({ deleted: false });
  expect(await reasonOf(bo.request('joinClass', { code }))).toBe('class-link-used');
  const renewed = await tess.request('changeClass', { ...IN_7B, joining: true });
  expect(await reasonOf(bo.request('joinClass', { code }))).toBe('unknown-class-code');
  await bo.request('joinClass', { code: renewed.link });
  await bo.request('deleteAccount', { password: PASSWORD });
  expect(await rosterOf(tess)).toHaveLength(2);
  await tess.request('changeClass', { ...IN_7B, joining: false });
  expect(await reasonOf(tess.request('classByCode', { code: renewed.code }))).toBe('unknown-class-code');
});

test('pupils are renamed, moved and removed by their teacher, and cannot go by themselves', async () => {
  const { tess, cards, logsIn } = await school();
  const [anna, luca] = await Promise.all(cards.map((card) => card.logIn()));
  await tess.request('createClass', { class: '7C' });
  await tess.request('renamePupil', { ...IN_7B, name: anna.name, pupil: 'Anna Bianchi' });
  await tess.request('movePupil', { ...IN_7B, name: 'Anna Bianchi', to: '7C' });
  expect(await rosterOf(tess, '7C')).toEqual(['Anna Bianchi']);
  expect((await anna.request('classes')).classes).toMatchObject([{ class: '7C', role: 'pupil' }]);
  expect(await reasonOf(luca.request('leaveClass', IN_7B))).toBe('pupil-cannot-leave');
  expect(await reasonOf(luca.request('deleteAccount', cards[1]))).toBe('pupil-cannot-delete');
  expect(await tess.request('removePupil', { ...IN_7B, name: luca.name })).toMatchObject({ deleted: true });
  expect(await luca.closed).toMatchObject({ reason: 'account-deleted' });
  expect(await logsIn(cards[1])).toBe('name-not-registered');
  expect(await rosterOf(tess)).toEqual([]);
});

test('a second teacher sees the class, and has power over its accounts only once their maker has gone', async () => {
  const { tess, players, cards } = await school('bo');
  const [bo] = players;
  const anna = { ...IN_7B, name: cards[0].name };
  expect(await reasonOf(tess.request('deleteAccount', { password: PASSWORD }))).toBe('last-teacher');
  expect(await reasonOf(tess.request('leaveClass', IN_7B))).toBe('last-teacher');
  await tess.request('addTeacher', { ...IN_7B, name: 'BO' });
  await bo.request('respondToClass', { class: '7B', accept: true });
  expect(await rosterOf(bo)).toHaveLength(2);
  expect(await reasonOf(bo.request('resetPupil', anna))).toBe('not-your-pupils-account');
  expect(await reasonOf(bo.request('removeTeacher', { ...IN_7B, name: 'tess' }))).toBe('class-owner-only');
  expect(await reasonOf(bo.request('deleteClass', IN_7B))).toBe('class-owner-only');
  await bo.request('createClass', { class: 'own' });
  expect(await reasonOf(bo.request('movePupil', { ...anna, to: 'own' }))).toBe('maker-not-in-class');
  const {
    pupils: [his],
  } = await bo.request('addPupils', { ...IN_7B, pupils: ['Mia Weber'] });
  await tess.request('removeTeacher', { ...IN_7B, name: 'bo' });
  expect(await reasonOf(tess.request('resetPupil', { ...IN_7B, name: his.name }))).toBe(
    'not-your-pupils-account',
  );
  await tess.request('addTeacher', { ...IN_7B, name: 'bo' });
  await bo.request('respondToClass', { class: '7B', accept: true });
  await tess.request('deleteAccount', { password: PASSWORD });
  expect(await bo.request('class', IN_7B)).toMatchObject({ role: 'owner', teachers: ['bo'] });
  expect(await reasonOf(bo.request('resetPupil', anna))).toBe('accepted');
});

test('nobody teaches a class before they accept, and an invitation ends with its user or class', async () => {
  const { tess, players, id, player } = await school('bo');
  const [bo] = players;
  const invite = () => tess.request('addTeacher', { ...IN_7B, name: 'bo' });
  const respond = (client, accept) => reasonOf(client.request('respondToClass', { class: id, accept }));
  expect(await respond(bo, true)).toBe('no-such-class');
  await invite();
  await invite();
  expect(await bo.request('classes')).toMatchObject({
    classes: [],
    invitations: [{ id, class: '7B', teachers: ['tess'] }],
  });
  expect(await reasonOf(bo.request('class', { class: id }))).toBe('no-such-class');
  expect(await tess.request('class', IN_7B)).toMatchObject({ teachers: ['tess'], invited: ['bo'] });
  expect([await respond(bo, false), await respond(bo, true)]).toEqual(['accepted', 'no-such-class']);
  await invite();
  await tess.request('removeTeacher', { ...IN_7B, name: 'bo' });
  expect(await respond(bo, true)).toBe('no-such-class');
  await invite();
  await bo.request('deleteAccount', { password: PASSWORD });
  const namesake = await player('bo');
  expect(await respond(namesake, true)).toBe('no-such-class');
  await invite();
  await tess.request('deleteClass', IN_7B);
  expect(await namesake.request('classes')).not.toHaveProperty('invitations');
});

test('only teachers manage a class or see a real name, and a stranger cannot tell that it exists', async () => {
  const { players, cards, id } = await school('eve');
  const anna = await cards[0].logIn();
  const fields = { class: id, name: cards[1].name, pupil: 'X', pupils: ['X'], to: id };
  const managing =
    'addPupils resetPupil renamePupil movePupil removePupil changeClass deleteClass addTeacher removeTeacher';
  for (const name of managing.split(' ')) {
    expect(await reasonOf(anna.request(name, fields)), name).toBe('teachers-only');
    expect(await reasonOf(players[0].request(name, fields)), name).toBe('no-such-class');
  }
  for (const name of ['class', 'classmates', 'classes'])
    expect(JSON.stringify(await anna.request(name, fields))).not.toMatch(/Rossi|Neri|join=/);
  for (const name of ['class', 'classmates', 'leaveClass'])
    expect(await reasonOf(players[0].request(name, fields))).toBe('no-such-class');
});

test("an archived class takes nobody new, and leaves its name to next year's", async () => {
  const { tess, players, code, id } = await school('bo');
  await tess.request('changeClass', { ...IN_7B, archived: true });
  expect(await reasonOf(tess.request('addPupils', { ...IN_7B, pupils: ['Mia'] }))).toBe('class-archived');
  expect(await reasonOf(players[0].request('joinClass', { code }))).toBe('unknown-class-code');
  await tess.request('createClass', IN_7B);
  expect(await rosterOf(tess)).toEqual([]);
  expect(await rosterOf(tess, id)).toHaveLength(2);
});

test.each(['its owner', 'the admin, with its only teacher,'])(
  'a class that %s deletes takes the accounts that are in no other',
  async (who) => {
    const { tess, players, cards, code, logsIn, data } = await school('bo', 'cy');
    const [bo, cy] = players;
    const [anna, luca] = await Promise.all(cards.map((card) => card.logIn()));
    await bo.request('joinClass', { code });
    await luca.request('joinClass', { code: (await giveClass(shared(), cy, 'French', [])).code });
    if (who === 'its owner')
      expect(await tess.request('deleteClass', IN_7B)).toEqual({ ...IN_7B, accounts: 1 });
    else await (await adminOf(data)).request('deleteUser', { name: 'tess' });
    expect(await anna.closed).toMatchObject({ reason: 'account-deleted' });
    expect(await Promise.all(cards.map(logsIn))).toEqual(['name-not-registered', 'accepted']);
    expect((await bo.request('classes')).classes).toEqual([]);
    expect((await luca.request('classes')).classes).toMatchObject([{ class: 'French' }]);
    expect(await reasonOf(bo.request('joinClass', { code }))).toBe('unknown-class-code');
  },
);

test('a class and its cards outlast a restart, and users.json holds no real name or secret', async () => {
  const first = await startWorld();
  const { cards } = await giveClass(first, await first.player('tess'));
  await first.server.close();
  const users = inject('isCluster') ? '' : readFileSync(join(first.data, 'users.json'), 'utf8');
  for (const secret of ['Rossi', cards[0].password, cards[0].link.split('.').at(-1)])
    expect(users).not.toContain(secret);
  const { guest } = await startWorld({ data: first.data });
  const [tess, anna] = await Promise.all([guest(), guest()]);
  await tess.request('login', { name: 'tess', password: PASSWORD });
  await anna.request('cardLogin', { card: cards[0].link });
  expect(await rosterOf(tess)).toEqual(['Anna Rossi', 'Luca Neri']);
  expect(await anna.request('ranking', { all: true })).toEqual({
    ranking: [{ name: 'tess', score: 0 }],
    players: 1,
  });
});
