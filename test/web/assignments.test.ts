import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { BROWSER_TEST_MS, inspect, PHONE, visit } from '../support/browser.js';
import { answerTest, school, WORDS } from '../support/school.js';
import { startWorld } from '../support/world.js';

vi.setConfig({ testTimeout: BROWSER_TEST_MS });

/** Hands a client's login to a phone. */
function onPhone({ server }, client, path = '/') {
  client.close();
  return visit(server, { token: client.token, viewport: PHONE, path });
}

test('a teacher with no deck sets a pasted list, and a pupil learns it', async () => {
  const world = await startWorld();
  const { teacher, ada } = await school(world);
  await teacher.request('deleteDeck', { deck: 'animals' });
  const { id } = await teacher.request('class', { class: '7B' });
  const page = await onPhone(world, teacher, `/#class=${id}`);
  await page.push('Set work');
  await page.locator('textarea').fill('Italiano;English\ncane;dog\ngatto;cat\ntopo;mouse');
  await page.push('Preview');
  await page.push('Continue');
  await page.getByRole('radio', { name: 'Test' }).check();
  const limit = await page.locator('[name=minutes]').boundingBox();
  const submit = await page.getByRole('button', { name: 'Set the test' }).boundingBox();
  expect(limit.y + limit.height).toBeLessThanOrEqual(submit.y);
  await page.getByRole('radio', { name: 'Homework' }).check();
  await page.getByText('Only a part of the deck').click();
  await page.getByRole('checkbox', { name: /gatto/ }).check();
  await page.field('Title').fill('Pets');
  await inspect(page, 'assign');
  await page.push('Set the homework');
  await page.shows('0 of 2 finished');
  await page.tab('Rooms');
  await expect.poll(() => page.locator('[name=deck]').inputValue()).toMatch(/^Words /);
  await page.goBack();

  const pupil = await onPhone(world, ada);
  await pupil.shows('Homework · 1 word');
  await inspect(pupil, 'due-work');
  await pupil.push('Start Pets');
  await pupil.push('Start');
  await pupil.push('Next');
  await pupil.reply('cow');
  await pupil.shows('Wrong');
  await pupil.reply('cat');
  await pupil.push('Done');
  await pupil.shows('Your homework is done');
});

test('a test is sat through a reload, overruled in the grid, released and printed', async () => {
  const world = await startWorld();
  const { teacher, ada, bo, assign } = await school(world);
  const { assignment } = await assign({ test: true, minutes: 10 });
  const answers = { ...WORDS, cane: 'hound', gatto: 'kat' };
  await answerTest(bo, assignment, answers);
  const pupil = await onPhone(world, ada, `/#homework=${assignment}`);
  await pupil.push('Start the test');
  for (const number of [1, 2, 3, 4]) {
    const word = await pupil.word(number);
    if (number === 2) {
      await pupil.reload();
      expect(await pupil.word(2)).toBe(word);
      await inspect(pupil, 'test');
    }
    await pupil.reply(answers[word]);
  }
  await pupil.shows('Your test is handed in.');

  const page = await onPhone(world, teacher, `/#assignment=${assignment}`);
  await page.shows('2 of 2 finished');
  await page.pick('Answers');
  await page.getByRole('button', { name: /hound/ }).first().waitFor();
  await inspect(page, 'answer-grid');
  await page.getByRole('button', { name: /hound/ }).first().click();
  await page.push('Count as right for all 2 who typed this');
  await page.shows('2 answers were changed.');
  await page.push('Release the marks');
  await page.shows('The pupils can see their marks.');
  await pupil.reload();
  await pupil.shows('3 of 4 right');
  const [file] = await Promise.all([page.waitForEvent('download'), page.push('Marks (CSV)')]);
  expect(readFileSync(await file.path(), 'utf8')).toContain('"Done",3,1,1,0,1,1');

  await page.push('More');
  await page.push('Worksheet');
  await page.pick('Key');
  await page.emulateMedia({ media: 'print' });
  expect(await page.locator('body').innerText()).toMatch(/^animals: key.*4\.\s+cavallo\s+horse\s*$/s);
  await page.emulateMedia({ media: 'screen' });
  await page.goBack();
  await page.pick('Hard words');
  await page.push('Set as homework');
  await page.shows('Homework · 1 word');
  await page.tab('Ada Lovelace');
  await page.shows('Missed once');
});

test("the host of a class's room can see who is missing, by their real names", async () => {
  const world = await startWorld();
  const { teacher, ada, bo, assign } = await school(world);
  const { assignment } = await assign({ test: true });
  await answerTest(bo, assignment, {});
  const page = await onPhone(world, teacher);
  await page.evaluate((id) => location.assign(`#assignment=${id}`), assignment);
  await page.pick('Hard words');
  await page.push('Play as a live quiz');
  const { code } = await ada.next('classRoom');
  expect((await bo.request('homework')).assignments).toMatchObject([{ released: true }]);
  await ada.request('joinRoom', { code });
  await page.shows('Real names: 1 pupil is missing');
  expect(await page.getByText('Bo Diddley').isVisible()).toBe(false);
  await page.getByText('Real names').click();
  expect(await page.locator('li', { hasText: 'Missing' }).innerText()).toContain('Bo Diddley');
  await inspect(page, 'attendance');

  await page.push('End');
  await page.shows(`Results of room ${code}`);
  await page.goBack();
  await page.getByRole('link', { name: 'Classes' }).waitFor();
});
