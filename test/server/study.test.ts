import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/base/clock.js';
import { refusal } from '../support/basics.js';
import { ANIMALS, giveDeck, PASSWORD, startDuel, startWorld } from '../support/world.js';

const deck = 'animals';
const wordsOf = ({ exercises }) => exercises.map(({ word }) => word);

/** The clock starts at midnight UTC. */
async function adaWithAnimals() {
  const world = await startWorld();
  const [ada, bo] = await world.friends('ada', 'bo');
  await giveDeck(ada);
  const review = (word, text, more = {}) => ada.request('review', { deck, word, text, ...more });
  const asked = async (more = {}) => wordsOf(await ada.request('practice', { deck, ...more }));
  return { world, ada, bo, review, asked };
}

test('the day turns at 04:00 in the stored zone, also after a restart', async () => {
  const { world, ada, review } = await adaWithAnimals();
  await ada.request('practice', { timeZone: 'Europe/Rome' });
  await ada.request('stats');
  expect(await ada.request('studySettings')).toEqual({ newPerDay: 20, timeZone: 'Europe/Rome' });
  const twice = async (word) => {
    await review(word, ANIMALS[word]);
    world.clock.advance(120_000);
    return (await review(word, ANIMALS[word])).dueInMs / DAY_MS;
  };
  world.clock.advance(3 * HOUR_MS - 60_000);
  expect(await twice('cane')).toBe(7);
  world.clock.advance(21 * HOUR_MS - 120_000);
  expect(await twice('gatto')).toBe(2);
  await world.server.close();

  const again = await (await startWorld({ data: world.data, clock: world.clock })).guest();
  await again.request('login', { name: 'ada', password: PASSWORD });
  world.clock.advance(DAY_MS + 3 * HOUR_MS - 120_000);
  expect((await again.request('practice')).due).toBe(0);
  world.clock.advance(120_000);
  expect(wordsOf(await again.request('practice'))).toEqual(['gatto']);
});

test('new words come mixed, with their cards and choices, up to the daily number', async () => {
  const { world, ada } = await adaWithAnimals();
  const listed = (await ada.request('deck', { deck: 'it-en', level: 1 })).entries.map(({ word }) => word);
  const { exercises } = await ada.request('practice', { backs: 'new' });
  expect(exercises).toHaveLength(20);
  expect(exercises.filter(({ word }) => listed.indexOf(word) < 22).length).toBeLessThan(5);
  for (const { word, card, choices } of exercises) {
    const answers = choices.texts.map((text) => ({ word, text }));
    const { verdicts } = await ada.request('check', { deck: 'it-en', answers });
    expect(verdicts.flatMap(({ verdict }, at) => (verdict === 'right' ? at : []))).toEqual([choices.right]);
    expect(card.answers).not.toEqual([]);
  }
  await ada.request('grade', { deck: 'it-en', word: exercises[0].word, rating: 4 });
  expect((await ada.request('practice')).exercises).toHaveLength(19);
  expect((await ada.request('practice', { words: 30 })).exercises).toHaveLength(30);

  await ada.request('studySettings', { newPerDay: 2 });
  expect(await ada.request('studySettings')).toEqual({ newPerDay: 2 });
  expect(wordsOf(await ada.request('practice', { words: 30 }))).toEqual([exercises[1].word]);
  world.clock.advance(4 * HOUR_MS);
  expect((await ada.request('practice')).exercises).toHaveLength(2);
});

test('revision asks what is not due, in either direction, and only a miss moves it', async () => {
  const { world, ada, review, asked } = await adaWithAnimals();
  const entries = Object.entries(ANIMALS).map(([word, answer], at) => ({
    word,
    answers: [answer],
    tags: [at === 0 ? 'Pets' : 'others'],
  }));
  await ada.request('importDeck', { deck, from: 'it', to: 'en', entries, replace: true });
  for (const [word, text] of Object.entries(ANIMALS)) await review(word, text);
  world.clock.advance(DAY_MS);
  expect([await asked(), await asked({ all: true })]).toEqual([[], Object.keys(ANIMALS)]);
  const { forecast } = await ada.request('progress');
  for (let n = 0; n < 3; n++) await review('cane', 'dog', { revision: true });
  expect((await ada.request('progress')).forecast).toEqual(forecast);

  await review('gatto', 'rat', { revision: true });
  expect([await asked(), await asked({ missed: true })]).toEqual([['gatto'], ['gatto']]);
  expect(await asked({ deck: 'animals:reverse', missed: true })).toEqual(['cat']);
  expect(await asked({ deck: ':reverse', only: ['cane'] })).toEqual(['dog']);
  expect(await asked({ deck: undefined, tag: '#pets' })).toEqual(['cane']);
  expect((await ada.request('tags', { deck })).tags).toEqual([
    { tag: 'Pets', words: 1 },
    { tag: 'others', words: 2 },
  ]);
});

test('an answer is claimed or undone once, a grade counts, and a word is suspended', async () => {
  const { ada, review, asked } = await adaWithAnimals();
  const stages = async () => (await ada.request('progress')).decks;
  await review('cane', 'hound');
  expect(await stages()).toMatchObject([{ deck, new: 2, learning: 1, known: 0 }]);
  expect(await refusal(ada.request('claimReview', { deck, word: 'cane', typed: 'cur' }))).toBe(
    'unknown-word',
  );
  await ada.request('claimReview', { deck, word: 'cane', typed: 'hound' });
  const claimed = await ada.request('stats');
  expect(claimed).toMatchObject({ known: 1, due: 0, days: [{ answered: 1, right: 1 }], weakest: [] });

  await review('cane', '');
  for (let n = 0; n < 2; n++) await ada.request('undoReview', { deck, word: 'cane' });
  expect(await ada.request('stats')).toEqual(claimed);
  expect(await ada.request('grade', { deck, word: 'gatto', rating: 4 })).toEqual({ dueInMs: 8 * DAY_MS });
  await ada.request('undoReview', { deck, word: 'gatto' });

  expect(await ada.request('suspend', { deck, word: 'Il Gatto' })).toEqual({ deck, word: 'gatto' });
  expect(await asked({ all: true })).not.toContain('gatto');
  expect(await ada.request('suspended')).toEqual({ words: [{ deck, from: 'it', word: 'gatto' }], total: 1 });
  expect(await stages()).toMatchObject([{ new: 1, learning: 0, known: 1, suspended: 1 }]);
  await ada.request('suspend', { deck, word: 'gatto', stop: true });
  expect(await asked()).toContain('gatto');
});

test("practice asks what the report lists, and shows no card of a duel's deck meanwhile", async () => {
  const { world, ada, bo } = await adaWithAnimals();
  await startDuel(ada, bo, { words: 3, seconds: 10 });
  expect(await refusal(ada.request('practice', { deck: 'en-it', backs: 'all' }))).toBe('busy');
  const { match } = await ada.next('question');
  await ada.request('answer', { match, index: 0, text: 'zzz' });
  world.clock.advance(10_000);
  const { missed } = await ada.next('matchEnded');
  const { exercises } = await ada.request('practice');
  expect(exercises.map(({ word, isNew }) => [word, isNew])).toEqual(
    missed.map(({ word }, at) => [word, at > 0]),
  );
  expect(await ada.request('stats')).toMatchObject({ seen: 1, due: 3, days: [{ answered: 1 }] });
});

test('a word that only strict judging asks stays in practice once it is missed', async () => {
  const { ada, review, asked } = await adaWithAnimals();
  await ada.request('importDeck', {
    deck,
    from: 'fr',
    to: 'en',
    replace: true,
    entries: [{ word: 'la table', answers: ['table'] }],
  });
  expect([await asked(), await asked({ strict: true })]).toEqual([[], ['la table']]);
  expect(await refusal(review('la table', 'table'))).toBe('unknown-word');
  await review('la table', 'tabel', { strict: true });
  expect(await asked()).toEqual(['la table']);
  expect(await review('la table', 'table')).toMatchObject({ verdict: 'right' });
});
