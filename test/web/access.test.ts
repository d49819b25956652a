import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/basics.js';
import { BROWSER_TEST_MS, inspect, PHONE, registered, visit } from '../support/browser.js';
import { giveClass } from '../support/classes.js';
import { adminOf, PASSWORD, startWorld } from '../support/world.js';

test(
  "the page offers an account only by invitation, and shows the admin's notice as text",
  async () => {
    const privacyNotice = join(tempFolder(), 'privacy.txt');
    writeFileSync(privacyNotice, 'We keep <b>little</b>.\n\nAsk the school office.');
    const { server, data } = await startWorld({ registration: 'invite', privacyNotice });
    const page = await visit(server, { viewport: PHONE });
    await page.shows('You need an invitation link');
    await page.tab('Privacy notice');
    await page.shows('We keep <b>little</b>.');
    await inspect(page, 'privacy');
    await page.goBack();
    await page.shows('You need an invitation link');

    const { link } = await (await adminOf(data)).request('createInvite', { teacher: true });
    await page.goto(link);
    await page.shows('You are invited.');
    await inspect(page, 'invited');
    await page.field('Name').fill('tess');
    for (const field of await page.locator('[type=password]').all()) await field.fill(PASSWORD);
    await page.keyboard.press('Enter');
    await page.shows('Hello, tess');
    expect(page.url()).not.toContain('invite');
    await page.tab('Classes');
    await page.push('Make a link');
    await page.shows('1 more person');
    await page.shows('#invite=');
    await inspect(page, 'invites');
  },
  BROWSER_TEST_MS,
);

test(
  "a pupil joins the class's room with one tap, and a guest is given a nickname",
  async () => {
    const world = await startWorld();
    const teacher = await registered(world.server, 'tess', { viewport: PHONE });
    const tess = await world.guest();
    await tess.request('login', { name: 'tess', password: PASSWORD, online: false });
    const { cards } = await giveClass(world, tess);
    const anna = await visit(world.server, { path: `/${new URL(cards[0].link).hash}`, viewport: PHONE });
    await anna.shows('Hello');
    await teacher.tab('Classes');
    await teacher.tab('7B');
    await teacher.getByText('Play with the class').click();
    await inspect(teacher, 'class-room-form');
    await teacher.push('Open the room');
    await anna.shows('A room is open for 7B.');
    await inspect(anna, 'class-room-open');
    await anna.push('Join your class');
    await teacher.shows(cards[0].name);
    await inspect(teacher, 'class-room-host');

    const { link, code } = await tess.request('openRoom', { nicknames: true });
    const guest = await visit(world.server, { path: link.replace(/^.*?\/\/[^/]+/, ''), viewport: PHONE });
    await guest.shows('You will be given a nickname.');
    await inspect(guest, 'nickname-given');
    await guest.push('Join');
    await expect.poll(() => guest.locator('main').textContent()).not.toContain('given a nickname');
    world.clock.advance(1000);
    const { host } = await tess.next('room', (view) => view.host.names?.length === 1);
    await guest.shows(host.names[0]);

    const typist = await visit(world.server, { viewport: PHONE });
    await typist.field('Room code').fill((await (await world.player('bo')).request('openRoom')).code);
    await inspect(typist, 'code-alone');
    await typist.push('Join');
    await typist.shows('A nickname has 1 to 24 characters');
    await typist.field('Room code').fill(code);
    await typist.push('Join');
    await typist.shows('You play as');
  },
  BROWSER_TEST_MS,
);
