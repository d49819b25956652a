import { expect, test } from 'vitest';
import { giveClass, reasonOf } from '../support/classes.js';
import { answer, viewIn, viewOf } from '../support/rooms.js';
import { DUE, school, WORDS } from '../support/school.js';
import { sharedWorld } from '../support/shared.js';
import { startWorld } from '../support/world.js';

const world = sharedWorld();

async function visitor() {
  const client = await world().guest();
  await client.request('guest');
  return client;
}

test("nobody takes the host's name or another's account's, and a hidden account looks like none", async () => {
  const [host, bo, cy] = await Promise.all(['host', 'bo', 'cy'].map((name) => world().player(name)));
  const { cards } = await giveClass(world(), host);
  const { code } = await host.request('openRoom', {});
  const guest = await visitor();
  const join = (client, nickname?) => reasonOf(client.request('joinRoom', { code, nickname }));
  expect(await join(guest, 'HOST')).toBe('nickname-taken');
  for (const nickname of [' Bo ', 'ｂｏ', cards[0].name, 'BraveOtter222'])
    expect(await join(guest, nickname)).toBe('nickname-is-account');
  expect(await join(cy, 'bo')).toBe('nickname-is-account');
  expect([await join(bo, 'Bo'), await join(guest, 'Bo B.')]).toEqual(['accepted', 'accepted']);
});

test('a host can have nicknames given out, which stay over a return', async () => {
  const host = await world().player('host');
  const { code, link } = await host.request('openRoom', { nicknames: true });
  const [one, two] = [await visitor(), await visitor()];
  const { nickname } = await one.request('joinRoom', { code: link });
  const other = await two.request('joinRoom', { code, nickname: 'Something rude' });
  for (const given of [nickname, other.nickname]) expect(given).toMatch(/^[A-Z][a-z]+ [A-Z][a-z]+( 2)?$/);
  expect((await viewOf(one)).you.name).toBe(nickname);
  expect((await one.request('joinRoom', { code })).nickname).toBe(nickname);
});

test("a class's quiz needs no code, and its results join the class's for all its teachers, also after a restart", async () => {
  const first = await startWorld();
  const { teacher, ada, bo } = await school(first);
  const second = await first.player('second');
  await teacher.request('addTeacher', { class: '7B', name: 'second' });
  await second.request('respondToClass', { class: '7B', accept: true });
  const both = teacher.request('openRoom', { class: '7B', nicknames: true });
  expect(await reasonOf(both)).toBe('class-room-has-no-nicknames');
  const { code } = await teacher.request('openRoom', { class: '7B', deck: 'animals', words: 2 });
  const listed = { code, class: '7B', mode: 'quiz' };
  expect(await ada.next('classRoom')).toMatchObject(listed);
  expect(await ada.request('classRooms')).toEqual({ rooms: [listed] });
  await ada.request('joinRoom', { code, nickname: 'Somebody else' });
  expect((await viewOf(ada)).you.name).toBe(ada.name);
  const asked = [];
  for (const index of [0, 1]) {
    await teacher.request('runRoom', { command: 'next' });
    const { word } = await ada.next('room', (view) => view.phase === 'question' && view.index === index);
    asked.push(word);
    await answer(ada, index, index === 0 ? WORDS[word] : 'zzz');
  }
  await teacher.request('runRoom', { command: 'end' });
  await viewIn(ada, 'ended');
  expect(await bo.request('classRooms')).toEqual({ rooms: [] });
  expect(await ada.request('homework')).toEqual({ assignments: [] });
  await first.server.close();

  const again = await (await startWorld({ data: first.data })).guest();
  await again.request('resume', { token: second.token });
  const [{ assignment, ...summary }] = (await again.request('classAssignments', { class: '7B' })).assignments;
  expect(summary).toMatchObject({ kind: 'live', title: 'animals', words: 2, finished: 1, pupils: 2 });
  expect((await again.request('assignmentResults', { assignment })).pupils).toMatchObject([
    {
      pupil: 'Ada Lovelace',
      status: 'done',
      marks: 'rw',
      typed: [WORDS[asked[0]], 'zzz'],
      right: 1,
      wrong: 1,
    },
    { pupil: 'Bo Diddley', status: 'absent', right: 0, wrong: 0 },
  ]);
  const term = await again.request('pupilTerm', { class: '7B', name: ada.name });
  expect(term.weakest).toMatchObject([{ word: asked[1] }]);
  expect(await again.request('assignFailed', { assignment, due: DUE })).toMatchObject({
    kind: 'homework',
    words: 1,
  });
  expect(await again.request('openRoom', { failedIn: assignment })).toMatchObject({ class: '7B' });
});

test("a class's games add up to one entry, without a pupil whom the host removes", async () => {
  const { teacher, ada, bo, results } = await school(world());
  const { code } = await teacher.request('openRoom', { class: '7B', mode: 'tanks' });
  await ada.request('joinRoom', { code });
  const typed = [];
  for (const text of ['first', 'second']) {
    await teacher.request('runRoom', { command: 'next' });
    const { match, word } = await ada.next('question', ({ index }) => index === 0);
    await ada.request('answer', { match, index: 0, text });
    typed.push([word, text]);
    await teacher.request('resign', { match });
    await ada.next('matchEnded');
  }
  const { assignments } = await teacher.request('classAssignments', { class: '7B' });
  expect(assignments).toHaveLength(1);
  const [{ assignment }] = assignments;
  const { columns, pupils } = await results(assignment);
  const cells = columns.map(({ word }, place) => [word, pupils[0].typed[place]]);
  expect(cells).toEqual(expect.arrayContaining(typed));

  await teacher.request('runRoom', { command: 'remove', name: ada.name });
  expect((await results(assignment)).pupils[0].status).toBe('absent');
  await teacher.request('changeClass', { class: '7B', archived: true });
  expect(await reasonOf(bo.request('joinRoom', { code }))).toBe('room-for-class');
});
