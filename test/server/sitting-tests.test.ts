import { describe, expect, test } from 'vitest';
import { reasonOf } from '../support/classes.js';
import { answerTest, MINUTE, school, statusOf, WORDS } from '../support/school.js';
import { sharedWorld } from '../support/shared.js';
import { startWorld } from '../support/world.js';

const world = sharedWorld();

describe('a test', () => {
  test('gives nothing away until it is released, and then feeds the schedule', async () => {
    const { teacher, ada, bo, assign, results } = await school(world());
    const { assignment } = await assign({ test: true });
    const early = { assignment, word: 'cane', text: 'dog' };
    expect(await reasonOf(ada.request('answerTest', early))).toBe('test-word-not-asked');
    expect(await reasonOf(ada.request('answerHomework', early))).toBe('other-kind-of-assignment');
    const seenAfter = async (pupil, answers) => {
      const replies = await answerTest(pupil, assignment, answers);
      expect(JSON.stringify(replies)).not.toMatch(/verdict|right|wrong|answers|dog/);
      const requests = [
        ['homework'],
        ['openAssignment', { assignment }],
        ['stats'],
        ['today'],
        ['history'],
        ['score'],
        ['pastAnswers'],
        ['pastResults'],
      ];
      return Promise.all(requests.map(([name, payload]) => pupil.request(name, payload)));
    };
    expect(await seenAfter(ada, { ...WORDS, farfalla: 'buterfly', cavallo: '' })).toEqual(
      await seenAfter(bo, {}),
    );
    expect(await reasonOf(ada.request('appeal', { word: 'farfalla' }))).not.toBe('accepted');
    await ada.request('answerTest', { assignment, word: 'farfalla', text: 'butterfly' });
    expect((await results(assignment)).pupils[0]).toMatchObject({
      status: 'done',
      marks: 'rrws',
      right: 2,
      wrong: 2,
    });

    for (const _ of [1, 2]) await teacher.request('releaseTest', { assignment });
    expect((await ada.request('stats')).days).toMatchObject([{ answered: 4, right: 2 }]);
    const { marked, right } = await ada.request('openAssignment', { assignment, start: true });
    expect(right).toBe(2);
    expect(marked[2]).toEqual({
      word: 'farfalla',
      answers: ['butterfly'],
      typed: 'buterfly',
      verdict: 'wrong',
    });
  });

  test('has an order for each pupil, and goes on after a restart with its deck still closed', async () => {
    const first = await startWorld();
    const { ada, bo, assign } = await school(first);
    const { assignment } = await assign({ test: true, deck: 'it-en', level: 1, last: 12 });
    const [replies, others] = [
      await answerTest(ada, assignment, {}, 4),
      await answerTest(bo, assignment, {}, 4),
    ];
    expect(replies.map(({ question }) => question.word)).not.toEqual(
      others.map(({ question }) => question.word),
    );
    await first.server.close();

    const again = await (await startWorld({ data: first.data })).guest();
    await again.request('login', { name: ada.name, password: ada.password });
    expect((await again.request('openAssignment', { assignment })).question).toEqual(replies[4].question);
    expect(await reasonOf(again.request('deck', { deck: 'en-it' }))).toBe('deck-closed');
  });

  test('closes its deck in both directions for as long as the pupil sits it', async () => {
    const { teacher, ada, bo, assign } = await school(world());
    const homework = await assign();
    const { code } = await teacher.request('openRoom', { deck: 'animals:reverse' });
    await ada.request('answerHomework', { assignment: homework.assignment, word: 'cane', text: 'hound' });
    await ada.request('appeal', { word: 'cane' });
    const { match } = await bo.request('challenge', { deck: 'teacher/animals', bot: true });
    const shared = await bo.request('share', { match });
    const { assignment } = await assign({ test: true });
    await ada.request('openAssignment', { assignment, start: true });
    expect(await reasonOf(ada.request('watch', { code: shared.code }))).toBe('deck-closed');
    world().clock.advance(2 * MINUTE);
    await bo.next('matchEnded');
    for (const download of ['pastAnswers', 'pastResults'])
      expect(await reasonOf(ada.request(download))).toBe('deck-closed');
    expect([await ada.request('myAppeals'), await ada.request('stats')]).toMatchObject([
      { appeals: [] },
      { weakest: [] },
    ]);
    for (const deck of ['teacher/animals', 'teacher/animals:reverse']) {
      const word = deck.endsWith('reverse') ? 'dog' : 'cane';
      for (const [name, payload] of [
        ['deck', { deck }],
        ['check', { deck, answers: [{ word, text: 'x' }] }],
        ['review', { deck, word, text: '' }],
        ['practice', { deck, backs: 'all' }],
        ['daily', { deck }],
        ['challenge', { deck, bot: true }],
        ['challenge', { deck, name: bo.name, later: true }],
        ['quick', { deck }],
        ['openRoom', { deck }],
        ['joinRoom', { code }],
        ['openAssignment', { assignment: homework.assignment }],
        ['answerHomework', { assignment: homework.assignment, word: 'cane', text: '' }],
      ])
        expect([name, await reasonOf(ada.request(name, payload))]).toEqual([name, 'deck-closed']);
      expect(await reasonOf(bo.request('challenge', { deck, name: ada.name }))).toBe('rival-sits-test');
    }
    expect(await reasonOf(ada.request('translate', { from: 'en', to: 'it', words: ['dog'] }))).toBe(
      'translation-closed',
    );
    expect(await reasonOf(ada.request('deck', { deck: 'fr-en', level: 1 }))).toBe('accepted');
    expect(await reasonOf(bo.request('deck', { deck: 'teacher/animals' }))).toBe('accepted');
    await ada.request('handIn', { assignment });
    expect(await reasonOf(ada.request('deck', { deck: 'teacher/animals' }))).toBe('accepted');
  });

  test('does not start while a game or a room may still show its answers', async () => {
    const { teacher, ada, bo, assign } = await school(world());
    await assign();
    const { assignment } = await assign({ test: true });
    const deck = 'teacher/animals:reverse';
    const start = (pupil) => reasonOf(pupil.request('openAssignment', { assignment, start: true }));

    const { code } = await teacher.request('openRoom', { deck: 'animals' });
    await ada.request('joinRoom', { code });
    expect(await start(ada)).toBe('game-before-test');
    await ada.request('leaveRoom');

    const challenged = bo.request('challenge', { deck, name: ada.name });
    const { invitation } = await ada.next('invitation');
    expect(await start(ada)).toBe('game-before-test');
    await ada.request('respond', { invitation, accept: true });
    const { match } = await challenged;
    expect(await start(ada)).toBe('game-before-test');
    await ada.request('resign', { match });
    world().clock.advance(2 * MINUTE);
    await ada.next('matchEnded');

    const alone = await bo.request('challenge', { deck, bot: true });
    await ada.request('watch', { code: (await bo.request('share', alone)).code });
    expect(await start(ada)).toBe('game-before-test');
    await ada.request('unwatch');
    expect(await start(ada)).toBe('accepted');
  });

  test('holds back the report of a challenge for later', async () => {
    const { ada, bo, assign } = await school(world());
    await assign();
    const { assignment } = await assign({ test: true });
    const { match } = await ada.request('challenge', { deck: 'teacher/animals', name: bo.name, later: true });
    world().clock.advance(2 * MINUTE);
    await bo.next('invitation');
    await ada.request('openAssignment', { assignment, start: true });
    await bo.request('respond', { invitation: match, accept: true });
    await bo.next('matchStarted');
    world().clock.advance(2 * MINUTE);
    await bo.next('matchEnded');
    const reportsAtLogin = async () => {
      const again = await world().guest();
      await again.request('login', { name: ada.name, password: ada.password });
      await again.request('history');
      const reports = (await again.received('matchEnded')).map((event) => event.match);
      await again.request('logout');
      return reports;
    };
    await ada.request('logout');
    expect(await reportsAtLogin()).toEqual([]);
    await ada.request('login', { name: ada.name, password: ada.password, online: false });
    await ada.request('handIn', { assignment });
    expect(await reportsAtLogin()).toEqual([match]);
  });

  test('ends by the clock of the server, later for a pupil with extra time', async () => {
    const { teacher, ada, bo, assign, results } = await school(world());
    const extraTime = [{ name: 'Bo Diddley', minutes: 2 }];
    const { assignment } = await assign({ test: true, minutes: 5, extraTime });
    world().clock.advance(60 * MINUTE);
    const [hers, his] = [
      await answerTest(ada, assignment, WORDS, 1),
      await answerTest(bo, assignment, WORDS, 1),
    ];
    expect([hers[1].remainingMs, his[1].remainingMs]).toEqual([5 * MINUTE, 7 * MINUTE]);
    world().clock.advance(5 * MINUTE);
    const next = (pupil, { question: { word } }) =>
      pupil.request('answerTest', { assignment, word, text: WORDS[word] });
    expect(await reasonOf(next(ada, hers[1]))).toBe('test-over');
    expect(await next(bo, his[1])).toMatchObject({ remainingMs: 2 * MINUTE });
    expect((await results(assignment)).pupils).toMatchObject([
      { status: 'done', right: 1, wrong: 3 },
      { status: 'started', right: 2, wrong: 0 },
    ]);

    await teacher.request('changeAssignment', { assignment, extraTime: [{ name: ada.name, minutes: 1 }] });
    expect(await next(ada, hers[1])).toMatchObject({ remainingMs: MINUTE });
  });

  test('is ended by its release, and is late for a pupil who sits it afterwards', async () => {
    const { teacher, ada, bo, assign } = await school(world());
    const { assignment } = await assign({ test: true });
    await answerTest(ada, assignment, WORDS, 1);
    await teacher.request('releaseTest', { assignment });
    expect(await statusOf(ada)).toMatchObject({ status: 'done', right: 1 });
    world().clock.advance(1);
    await answerTest(bo, assignment, WORDS, 1);
    expect(await bo.request('openAssignment', { assignment })).not.toHaveProperty('marked');
    await answerTest(bo, assignment, WORDS);
    expect(await statusOf(bo)).toMatchObject({ status: 'late', right: 4 });
    expect(await bo.request('stats')).toMatchObject({ seen: 4 });
  });

  test('is overruled for one pupil, or for all who type the same', async () => {
    const { teacher, ada, bo, assign, results } = await school(world());
    const { assignment } = await assign({ test: true });
    const answers = { ...WORDS, cane: 'hound', gatto: 'kitty' };
    const overrule = (word, more) =>
      teacher.request('overrule', { assignment, name: ada.name, word, right: true, ...more });
    const marks = async () => (await results(assignment)).pupils.map((pupil) => pupil.marks);
    expect(await reasonOf(overrule('cane'))).toBe('nothing-to-overrule');
    await answerTest(ada, assignment, answers);
    await overrule('cane', { all: true });
    await answerTest(bo, assignment, answers);
    expect(await marks()).toEqual(['rwrr', 'rwrr']);

    await teacher.request('releaseTest', { assignment });
    expect(await overrule('gatto')).toEqual({ changed: 1 });
    expect([(await ada.request('stats')).weakest, (await bo.request('stats')).weakest]).toMatchObject([
      [],
      [{ word: 'gatto' }],
    ]);
    expect(await overrule('farfalla', { right: false, all: true })).toEqual({ changed: 2 });
    expect(await marks()).toEqual(['rrwr', 'rwwr']);
  });
});
