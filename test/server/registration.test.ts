import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { DAY_MS } from '../../src/base/clock.js';
import { tempFolder } from '../support/basics.js';
import { giveClass, reasonOf } from '../support/classes.js';
import { adminOf, PASSWORD, startWorld } from '../support/world.js';

async function serverWith(options) {
  const world = await startWorld(options);
  const register = async (name, invite?) =>
    reasonOf((await world.guest()).request('register', { name, password: PASSWORD, invite }));
  const logIn = async (name) => {
    const client = await world.guest();
    return Object.assign(client, await client.request('login', { name, password: PASSWORD }));
  };
  const page = (path) => fetch(`http://127.0.0.1:${world.server.httpPort}${path}`);
  return { ...world, admin: await adminOf(world.data), register, logIn, page };
}

test('an invitation lets in as many as it says, until it expires or is ended, and outlasts a restart', async () => {
  const first = await serverWith({ registration: 'invite' });
  const two = await first.admin.request('createInvite', { uses: 2 });
  const short = await first.admin.request('createInvite', { days: 1 });
  const ended = await first.admin.request('createInvite', {});
  expect(await first.register('ada')).toBe('invite-needed');
  expect(await first.register('ada', 'NOTONE')).toBe('invite-ended');
  expect(await first.register('ada', two.link)).toBe('accepted');
  // A taken name uses up nothing, and is told only to someone who may register.
  expect(await first.register('ada', two.link)).toBe('name-in-use');
  expect(await first.register('ada')).toBe('invite-needed');
  await first.admin.request('revokeInvite', { id: ended.id });
  await first.server.close();
  for (const file of readdirSync(first.data, { withFileTypes: true }).filter((each) => each.isFile()))
    expect(readFileSync(join(first.data, file.name), 'latin1').toUpperCase()).not.toContain(two.code);

  const { register, admin, clock } = await serverWith({ registration: 'invite', data: first.data });
  const racing = await Promise.all(['bo', 'cy'].map((name) => register(name, two.code.toLowerCase())));
  expect(racing.sort()).toEqual(['accepted', 'invite-ended']);
  expect(await register('di', ended.link)).toBe('invite-ended');
  expect((await admin.request('invites')).invites.map(({ id }) => id)).toEqual([short.id]);
  clock.advance(DAY_MS);
  expect(await register('di', short.link)).toBe('invite-ended');
});

test('by invitation, only teachers make classes, accounts and invitations', async () => {
  const { admin, register, logIn } = await serverWith({ registration: 'invite' });
  await register('tess', (await admin.request('createInvite', {})).link);
  const tess = await logIn('tess');
  expect(await reasonOf(tess.request('createClass', { class: '7B' }))).toBe('not-a-teacher');
  expect(await reasonOf(tess.request('createInvite', {}))).toBe('cannot-invite');
  expect((await tess.request('classes')).mayCreate).toBe(false);

  expect(await admin.request('setTeacher', { name: 'TESS' })).toEqual({ name: 'tess' });
  expect(await tess.request('registration')).toEqual({
    registration: 'invite',
    mayTeach: true,
    mayInvite: true,
  });
  await tess.request('createClass', { class: '7B' });
  expect(await reasonOf(tess.request('createInvite', { teacher: true }))).toBe('cannot-invite');
  const { link } = await tess.request('createInvite', { uses: 5 });
  expect(await register('bo', link)).toBe('accepted');
  expect(await admin.request('teachers')).toEqual({ teachers: ['tess'] });

  await admin.request('setTeacher', { name: 'tess', teacher: false });
  expect(await register('cy', link)).toBe('invite-ended');
  expect(await reasonOf(tess.request('addPupils', { class: '7B', pupils: ['Anna'] }))).toBe('not-a-teacher');
  expect((await tess.request('class', { class: '7B' })).role).toBe('owner');
});

test('a closed server lets in only the teachers whom the admin invites, and their pupils', async () => {
  const open = await serverWith({});
  const earlier = await open.admin.request('createInvite', {});
  await open.server.close();
  const world = await serverWith({ registration: 'closed', data: open.data });
  const { admin, register, logIn } = world;
  for (const invite of [undefined, earlier.link])
    expect(await register('bo', invite)).toBe('registration-closed');
  expect(await reasonOf(admin.request('createInvite', {}))).toBe('closed-invites-teachers');
  await register('tess', (await admin.request('createInvite', { teacher: true })).link);
  const { cards } = await giveClass(world, await logIn('tess'));
  const { name } = await cards[0].logIn();
  expect(await reasonOf(admin.request('setTeacher', { name }))).toBe('pupils-cannot-teach');
  await admin.request('deleteUser', { name: 'tess' });
  expect(await admin.request('teachers')).toEqual({ teachers: [] });

  // A node follows its cluster's store, and a lone server only its options.
  await world.server.close();
  const again = await serverWith({ data: open.data });
  expect(await again.register('bo')).toBe(inject('isCluster') ? 'registration-closed' : 'accepted');
});

test("the admin's documents are served as text, and a file that is not text stops the start", async () => {
  const imprint = join(tempFolder(), 'imprint.txt');
  writeFileSync(imprint, '\uFEFF<b>Schule</b> am Fluß');
  const { page } = await serverWith({ imprint, registration: 'closed' });
  expect(await (await page('/server.json')).json()).toEqual({
    registration: 'closed',
    documents: ['imprint'],
  });
  const response = await page('/imprint.txt');
  expect(response.headers.get('content-type')).toBe('text/plain; charset=utf-8');
  expect(await response.text()).toBe('<b>Schule</b> am Fluß');
  expect((await page('/privacy.txt')).status).toBe(404);
  writeFileSync(imprint, Buffer.from('Fluß', 'latin1'));
  await expect(startWorld({ imprint })).rejects.toThrow('Save it as plain text in UTF-8.');
});
