import type { Browser, Page } from 'playwright-core';
import { newPhone, push, shows } from '../harness/browser.js';
import type { School } from './school.js';
import { OWN_DECK } from './sockets.js';
import { listInNotation, madeUpCards, type Size, type World } from './world.js';

/** Times one thing that a user does, until the page shows `text`. */
type Step = (
  feature: string,
  job: keyof Size | undefined,
  act: () => Promise<unknown>,
  text: RegExp,
) => Promise<void>;

const go = (page: Page, hash: string) => () => page.evaluate(`location.assign('#${hash}')`);
const pick = (page: Page, name: string) => page.getByRole('radio', { name }).last().check();
const download = (page: Page, button: string) => () =>
  Promise.all([page.waitForEvent('download'), push(page, button)]);

/** In Chromium, as a user whom `overSocket` has given a deck, a history and friends, and who teaches `school`. */
export async function onPage(
  world: World,
  browser: Browser,
  user: number,
  school: School,
  ankiPackage: string,
) {
  const page = await newPhone(browser, world.server.httpPort, user);
  const step: Step = (feature, job, act, text) =>
    world.time(feature, job, () => act().then(() => shows(page, text)));
  await step('First page load', 'friends', () => page.goto('/'), /streak/);
  await pick(page, 'Rating');
  await step('Ranking of all by rating', 'users', () => push(page, 'Show everyone'), /You are number/);
  await study(page, step);
  await teach(page, step, school);
  await bringWords(page, step, world.size, ankiPackage);
  await go(page, 'account')();
  await world.time('Download my data', 'cards', download(page, 'Download my data'));
  await page.close();
}

async function study(page: Page, step: Step): Promise<void> {
  await step('Progress', 'cards', go(page, 'progress'), /Words met.*Days studied/s);
  await step("The daily challenge's result", 'friends', go(page, `daily=${OWN_DECK}`), /Copy/);
  for (const [style, text] of [
    ['typed', /Word 1 of/],
    ['flashcards', /Show the answer/],
  ] as const) {
    await go(page, 'practice')();
    await page.locator('[name=deck]').selectOption(OWN_DECK);
    await page.locator('[name=style]').selectOption(style);
    await step(`Start practice, ${style}`, 'cards', () => push(page, 'Start'), text);
  }
}

async function teach(page: Page, step: Step, { class: id, assignment }: School): Promise<void> {
  await step('A class', 'pupils', go(page, `class=${id}`), /(?=.*Pupil 0).* finished/s);
  await step('The mark book', 'papers', download(page, 'Mark book (CSV)'), /finished/);
  await step(
    "A test's results",
    'pupils',
    go(page, `assignment=${assignment}`),
    /(?=.*Hard words).*Pupil 0/s,
  );
  await step('The grid of answers', 'pupils', () => pick(page, 'Answers'), /no idea/);
}

async function bringWords(page: Page, step: Step, { cards, rows }: Size, ankiPackage: string): Promise<void> {
  const file = page.locator('[type=file]');
  const buffer = Buffer.from(listInNotation(rows));
  const last = madeUpCards(cards).at(-1)?.word ?? '';
  await step('Decks and appeals', undefined, go(page, 'decks'), /no idea/);
  await step(
    'Preview a list in notation',
    'rows',
    () => file.setInputFiles({ name: 'book.tsv', mimeType: '', buffer }),
    /Right answers/,
  );
  await step('Take it to the editor', 'rows', () => push(page, 'Continue'), /Name of the deck/);
  await step('Save it', 'rows', () => push(page, 'Save'), /book has/);
  await step('Open a deck in the editor', 'cards', () => push(page, `Open ${OWN_DECK}`), /Name of the deck/);
  await step('Search it', 'cards', () => page.getByLabel('Search').fill(last), /1 row found/);
  await step(
    'Change a word',
    undefined,
    () => page.getByLabel(`Answers ${cards}`).fill('(tom)cat'),
    /tomcat/,
  );
  await step('Save the change', 'cards', () => push(page, 'Save'), /own has/);
  await step('Preview an Anki package', 'notes', () => file.setInputFiles(ankiPackage), /Its history has/);
  await step('Import it', 'notes', () => push(page, 'Import'), /new reviews/);
}
