import { expect, test } from 'vitest';
import { BROWSER_TEST_MS, inspect, PHONE, registered, visit } from '../support/browser.js';
import { giveClass } from '../support/classes.js';
import { PASSWORD, startWorld } from '../support/world.js';

const LIST = 'No.\tSurname\tFirst name\tBorn\n1\tRossi\tAnna\t03.04.2014\n2\tNeri\tLuca\t01.12.2013';

test(
  'a teacher pastes a list and prints cards, a card logs in, and a new card ends it',
  async () => {
    const { server } = await startWorld();
    const teacher = await registered(server, 'tess', { viewport: PHONE });
    await teacher.tab('Classes');
    await teacher.field('Name of the class').fill('7B');
    await inspect(teacher, 'classes');
    await teacher.push('Create');
    await teacher.getByLabel('Paste the names').fill(LIST);
    await inspect(teacher, 'class-empty');
    await teacher.push('Check the names');
    expect(await teacher.getByLabel('These names are kept').inputValue()).toBe('Anna Rossi\nLuca Neri');
    await inspect(teacher, 'class-names');
    await teacher.push('Make 2 accounts');
    await teacher.shows('Print them now');
    await teacher.reload();
    await teacher.shows('Luca Neri');
    await inspect(teacher, 'class-cards');

    const [card] = await teacher.evaluate(() =>
      JSON.parse(sessionStorage.getItem(`cards ${location.hash.split('=')[1]}`)),
    );
    const path = `/${new URL(card.link).hash}`;
    const anna = await visit(server, { path, viewport: PHONE });
    await anna.shows(`Hello, ${card.name}`);
    expect(new URL(anna.url()).hash).toBe('');
    await anna.shows('Your classes');
    expect(await anna.field("Friend's name").count()).toBe(0);
    await anna.tab('7B');
    await anna.shows('offline');
    await inspect(anna, 'class-pupil');
    expect(await anna.locator('main').textContent()).not.toMatch(/Rossi|Neri/);

    await teacher.tab('Back to the class');
    await teacher.shows('2 pupils');
    await inspect(teacher, 'class-teacher');
    await teacher.push('New card for Anna Rossi');
    await anna.shows('Your teacher has made you a new card.');
    await anna.goto(new URL(path, anna.url()).href);
    await anna.shows('This card no longer works.');

    await teacher.tab('Back to the class');
    await teacher.push('Edit Luca Neri');
    await inspect(teacher, 'class-edit');
    await teacher.push('Remove Luca Neri');
    await teacher.shows('1 pupil');
    await teacher.push('Delete the class');
    await teacher.shows('So does 1 account that was made for it.');
    await teacher.push('Delete');
    await teacher.shows('You are in no class yet.');
  },
  BROWSER_TEST_MS,
);

test(
  "a class's link leads through the login, says what the teachers will see, and opens classmates to a challenge",
  async () => {
    const world = await startWorld();
    const [tess] = await Promise.all([world.player('tess'), world.player('bo')]);
    const { link, cards } = await giveClass(world, tess);
    const anna = await cards[0].logIn();
    const bo = await visit(world.server, { path: `/${new URL(link).hash}`, viewport: PHONE });
    await bo.field('Name').fill('bo');
    await bo.field('Password').fill(PASSWORD);
    await bo.push('Log in');
    await bo.shows('Its teachers will see');
    await inspect(bo, 'class-join');
    await bo.getByLabel('Your name').fill('Bo Berg');
    await bo.push('Join');
    await bo.push(`Challenge ${anna.name}`);
    await bo.push('Invite now');
    expect(await anna.next('invitation')).toMatchObject({ from: 'bo' });
    expect((await tess.request('class', { class: '7B' })).pupils.at(-1)).toMatchObject({ pupil: 'Bo Berg' });
  },
  BROWSER_TEST_MS,
);

test(
  'a user who is invited to teach refuses one class and accepts another',
  async () => {
    const world = await startWorld();
    const tess = await world.player('tess');
    const bo = await registered(world.server, 'bo', { viewport: PHONE });
    for (const name of ['7B', '7C']) {
      await tess.request('createClass', { class: name });
      await tess.request('addTeacher', { class: name, name: 'bo' });
    }
    await bo.tab('Classes');
    await bo.shows('You are invited to teach 7C');
    await inspect(bo, 'class-invitations');
    await bo.getByRole('button', { name: 'Refuse' }).first().click();
    await bo.getByText('You are invited to teach 7B').waitFor({ state: 'detached' });
    await bo.push('Accept');
    await bo.shows('Each teacher sees all real names');
    expect((await tess.request('classes')).classes.map(({ teachers }) => teachers)).toEqual([
      ['tess'],
      ['tess', 'bo'],
    ]);
  },
  BROWSER_TEST_MS,
);
