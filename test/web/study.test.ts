import { expect, test, vi } from 'vitest';
import { BROWSER_TEST_MS, inspect, PHONE, visit } from '../support/browser.js';
import { ANIMALS, giveDeck, PASSWORD, startWorld } from '../support/world.js';

vi.setConfig({ testTimeout: BROWSER_TEST_MS });

/** A device with an Italian voice of its own, and an English one that is not. Chromium here has none. */
function installVoices() {
  window.said = [];
  window.SpeechSynthesisUtterance = class {
    constructor(text) {
      this.text = text;
    }
  };
  Object.assign(speechSynthesis, {
    getVoices: () => [
      { lang: 'it-IT', localService: true },
      { lang: 'en-US', localService: false },
    ],
    speak: ({ text, lang }) => window.said.push(`${lang} ${text}`),
  });
}

test('a pupil learns a list, revises it by flashcards and by ear, and sees the progress', async () => {
  const world = await startWorld();
  const [client, bo] = await world.friends('ada', 'bo');
  const entries = Object.entries(ANIMALS).map(([word, answer]) => ({ word, answers: [answer] }));
  Object.assign(entries[0], {
    forms: ['cani'],
    example: 'Il cane dorme.',
    exampleTranslation: 'The dog sleeps.',
  });
  await client.request('importDeck', { deck: 'animals', from: 'it', to: 'en', entries });
  const { token } = await client.request('login', { name: 'ada', password: PASSWORD, online: false });
  const ada = await visit(world.server, { viewport: PHONE, token, path: '/#practice' });
  await ada.addInitScript(installVoices);
  await ada.reload();
  const words = Object.keys(ANIMALS);
  const options = () => ada.locator('[name=style] option').allTextContents();
  const start = async (which, style) => {
    await ada.locator('[name=deck]').selectOption('animals');
    await ada.locator('[name=which]').selectOption(which);
    await ada.locator('[name=style]').selectOption(style);
    await ada.push('Start');
  };
  const fits = async (name, button) => {
    await inspect(ada, name);
    const { y, height } = await ada.getByRole('button', { name: button, exact: true }).boundingBox();
    expect.soft(y + height + (await ada.evaluate(() => scrollY)), name).toBeLessThan(PHONE.height);
  };

  await ada.locator('[name=deck]').selectOption('animals:reverse');
  expect(await options()).toEqual(['Typing', 'Flashcards']);
  await fits('study-start', 'Start');
  await start('due', 'typed');
  await ada.shows('Il cane dorme.');
  await fits('study-teach', 'Next');
  await ada.push('Say cane');
  expect(await ada.getByRole('button', { name: /^Say/ }).count()).toBe(1);
  await ada.getByRole('button', { name: 'Next' }).dblclick();
  expect(await ada.locator('#word').textContent()).toBe('gatto');
  for (const _ of words.slice(1)) await ada.keyboard.press('Enter');
  await ada.push('dog');
  await fits('study-choose', 'cat');
  for (const word of words.slice(1)) await ada.push(ANIMALS[word]);
  await ada.reply('hound');
  await ada.shows('Word 2 of 4');
  await fits('study-wrong', 'I was right about cane');
  await ada.push('I was right about cane');
  await ada.shows('Word 2 of 3');
  await ada.reply('rat');
  await ada.word(3);
  await ada.goBack();
  await ada.push('Go on where you were');
  await ada.push('Undo');
  await ada.word(2);
  await ada.reply('cat');
  await ada.word(3);
  await ada.push('Suspend word');
  await ada.shows('2 of 2 right');
  await ada.push('Practise more');

  await start('all', 'flashcards');
  await ada.push('Show the answer');
  await fits('study-flashcard', 'Easy');
  await ada.keyboard.press('3');
  await ada.word(2);
  await ada.push('Stop');
  await ada.push('Practise more');

  await start('all', 'listening');
  await fits('study-listening', 'Listen again');
  const heard = (await ada.evaluate(() => window.said)).map((line) => line.replace('it-IT ', ''));
  expect(heard).toEqual(['cane', expect.stringMatching(/^(cane|gatto)$/)]);
  await ada.reply(ANIMALS[heard[1]]);
  await ada.word(2);
  await ada.push('Stop');
  await ada.shows('1 of 1 right');
  await ada.push('Practise more');

  await ada.push(`Bring back ${words[2]}`);
  await ada.field('New words a day').fill('5');
  await ada.push('Save');
  await ada.shows('up to 5 new words');
  await ada.tab('Progress');
  for (const text of ['Known: 2', 'New: 1', 'Reviews to come', 'Days studied']) await ada.shows(text);
  await inspect(ada, 'study-progress');

  const challenge = bo.request('challenge', { name: 'ada', words: 1 });
  await ada.push('Accept');
  await challenge;
  const missed = await ada.word(1);
  await ada.push('Skip');
  await world.play(bo, 's');
  await ada.push('Practise the missed words');
  await ada.getByRole('button', { name: 'Suspend word' }).waitFor();
  expect(await ada.word(1)).toBe(missed);
});

test('thousands of reviews fit their day in the forecast on a phone', async () => {
  const world = await startWorld();
  const client = await world.player('ada');
  const words = Array.from({ length: 12_000 }, (_, at) => `parola ${at}`);
  await giveDeck(client, 'many', Object.fromEntries(words.map((word) => [word, 'word'])));
  const reviews = [[world.clock.now() - 30 * 86_400_000, 3]];
  for (let first = 0; first < words.length; first += 1000)
    await client.request('importReviews', {
      deck: 'many',
      words: words.slice(first, first + 1000).map((word) => ({ word, reviews })),
    });
  const { token } = await client.request('login', { name: 'ada', password: PASSWORD, online: false });
  const ada = await visit(world.server, { viewport: PHONE, token, path: '/#progress' });
  await ada.shows('12k');
  await inspect(ada, 'study-forecast');
  const overflows = await ada
    .locator('.weeks td')
    .evaluateAll((cells) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth).length);
  expect(overflows).toBe(0);
});
