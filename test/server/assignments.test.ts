import { describe, expect, test } from 'vitest';
import { giveClass, reasonOf } from '../support/classes.js';
import { answerTest, DUE, deckNames, MINUTE, school, statusOf, WORDS } from '../support/school.js';
import { sharedWorld } from '../support/shared.js';
import { adminOf, giveDeck, startWorld } from '../support/world.js';

const world = sharedWorld();

describe('setting work', () => {
  test('a part of a deck is chosen by level, tag, range or word, in either direction', async () => {
    const { teacher, assign } = await school(world());
    const entries = ['uno=one', 'due=two', 'tre=three', 'il taxi=taxi'].map((pair, at) => ({
      word: pair.split('=')[0],
      answers: [pair.split('=')[1]],
      tags: at % 2 ? ['even'] : ['odd'],
    }));
    await teacher.request('importDeck', { deck: 'numbers', from: 'it', to: 'en', entries });
    const wordsOf = async (part) => {
      const { assignment } = await assign({ deck: 'numbers', ...part });
      return (await teacher.request('worksheet', { assignment })).cards.map(({ word }) => word);
    };
    expect(await wordsOf({ tag: 'Odd' })).toEqual(['uno', 'tre']);
    expect(await wordsOf({ first: 2, last: 3 })).toEqual(['due', 'tre']);
    expect(await wordsOf({ deck: 'numbers:reverse', words: ['three', 'uno'] })).toEqual(['one', 'three']);
    expect(await wordsOf({ test: true })).toContain('il taxi');
    expect(await assign({ deck: 'numbers' })).toMatchObject({ words: 3, leftOut: ['il taxi'] });
    const { entries: level } = await teacher.request('deck', { deck: 'it-en', level: 2 });
    expect(await wordsOf({ deck: 'it-en', level: 2, last: 2 })).toEqual([level[0].word, level[1].word]);

    for (const [terms, reason] of [
      [{ due: '2027-02-30' }, 'bad-due-date'],
      [{ due: 'Friday' }, 'bad-due-date'],
      [{ tag: 'none' }, 'assignment-empty'],
      [{ words: ['topo'] }, 'word-not-in-part'],
      [{ deck: 'it-en' }, 'assignment-too-long'],
      [{ minutes: 5 }, 'time-limit-needs-test'],
      [{ test: true, extraTime: [{ name: 'ada', minutes: 1 }] }, 'extra-time-needs-limit'],
      [{ test: true, minutes: 5, extraTime: [{ name: 'nobody', minutes: 1 }] }, 'no-such-pupil'],
    ])
      expect(await reasonOf(assign(terms))).toBe(reason);
    expect((await teacher.request('classAssignments', { class: '7B' })).total).toBe(6);
  });

  test('the class has the deck of homework, and that of a test once it is released', async () => {
    const { teacher, ada, bo, assign } = await school(world());
    const { assignment } = await assign({ test: true });
    expect(await deckNames(ada)).not.toContain('teacher/animals');
    expect(await reasonOf(ada.request('deck', { deck: 'teacher/animals' }))).toBe('no-such-deck');
    await teacher.request('releaseTest', { assignment });
    expect(await deckNames(ada)).toContain('teacher/animals');
    await teacher.request('deleteAssignment', { assignment });
    expect(await deckNames(ada)).not.toContain('teacher/animals');

    await assign({ deck: 'animals:reverse' });
    const review = { deck: 'teacher/animals', word: 'cane', text: 'dog' };
    expect(await ada.request('review', review)).toMatchObject({ verdict: 'right' });
    expect(await reasonOf(ada.request('deleteDeck', { deck: 'teacher/animals' }))).toBe('deck-of-class');
    await ada.request('challenge', { name: bo.name, deck: 'teacher/animals', later: true });
  });

  test('a later user with the name of a deleted teacher lends the class nothing', async () => {
    const { teacher, ada, assign } = await school(world());
    const colleague = await world().player('colleague');
    await teacher.request('addTeacher', { class: '7B', name: 'colleague' });
    await colleague.request('respondToClass', { class: '7B', accept: true });
    await assign();
    await (await adminOf(world().data)).request('deleteUser', { name: 'teacher' });
    await giveDeck(await world().player('teacher'));
    expect(await deckNames(ada)).not.toContain('teacher/animals');
    expect(await statusOf(ada)).toMatchObject({ status: 'waiting' });
  });
});

describe('homework', () => {
  test('is done when each word has been typed right, whatever becomes of the deck', async () => {
    const { teacher, ada, assign, results } = await school(world());
    const { assignment } = await assign();
    const answer = (word, text) => ada.request('answerHomework', { assignment, word, text });
    const { exercises } = await ada.request('openAssignment', { assignment, teach: true });
    expect(exercises[0]).toMatchObject({ word: 'cane', isNew: true, card: { answers: ['dog'] } });
    expect(exercises[0].choices.texts[exercises[0].choices.right]).toBe('dog');

    expect(await answer('cane', 'cow')).toEqual({ verdict: 'wrong', answers: ['dog'], left: 4 });
    await answer('gatto', 'cat');
    await ada.request('review', { deck: 'teacher/animals', word: 'farfalla', text: 'private' });
    expect(await ada.request('stats')).toMatchObject({ seen: 3 });
    expect(await statusOf(ada)).toMatchObject({ assignment, class: '7B', status: 'started', progress: 1 });
    expect((await results(assignment)).pupils[0]).toMatchObject({
      marks: 'wr--',
      typed: ['cow', 'cat', '', ''],
    });

    await teacher.request('deleteDeck', { deck: 'animals' });
    const left = (await ada.request('openAssignment', { assignment })).exercises.map(({ word }) => word);
    expect(left).toEqual(['cane', 'farfalla', 'cavallo']);
    for (const word of left) await answer(word, WORDS[word]);
    await answer('gatto', 'wrong again');
    expect((await results(assignment)).pupils).toMatchObject([
      { pupil: 'Ada Lovelace', status: 'done', progress: 4, right: 3, wrong: 1, marks: 'wrrr' },
      { status: 'waiting' },
    ]);
  });

  test("is late from the end of its day in the teacher's time zone", async () => {
    const own = await startWorld();
    const { ada, bo, assign } = await school(own);
    const { assignment } = await assign({ due: '2027-01-02', timeZone: 'Asia/Kolkata', words: ['cane'] });
    const finish = (pupil) => pupil.request('answerHomework', { assignment, word: 'cane', text: 'dog' });
    own.clock.advance(Date.parse('2027-01-02T18:30Z') - own.clock.now() - 1);
    await finish(ada);
    own.clock.advance(1);
    expect(await statusOf(bo)).toMatchObject({ status: 'overdue' });
    await Promise.all([finish(ada), finish(bo)]);
    expect([await statusOf(ada), await statusOf(bo)]).toMatchObject([{ status: 'done' }, { status: 'late' }]);
  });

  test('is not owed by a pupil who was added, joined or was moved in after it was due', async () => {
    const own = await startWorld();
    const { teacher, assign, results } = await school(own);
    const { assignment } = await assign({ due: '2027-01-01' });
    await assign();
    const other = await giveClass(own, teacher, '7C', ['Mo Ved']);
    own.clock.advance(48 * 60 * MINUTE);
    await teacher.request('movePupil', { class: '7C', name: 'Mo Ved', to: '7B' });
    await teacher.request('addPupils', { class: '7B', pupils: ['Ad Ded'] });
    const cy = await own.player('cy');
    await cy.request('joinClass', { code: (await teacher.request('class', { class: '7B' })).code });
    const owed = async (pupil) => (await pupil.request('homework')).assignments.map(({ status }) => status);
    expect([await owed(cy), await owed(await other.cards[0].logIn())]).toEqual([['waiting'], ['waiting']]);
    expect((await results(assignment)).pupils.map(({ pupil }) => pupil)).toEqual([
      'Ada Lovelace',
      'Bo Diddley',
    ]);
    const { pupils } = await teacher.request('markBook', { class: '7B' });
    expect(pupils.map(({ marks }) => marks[0]?.status ?? null)).toEqual([
      'overdue',
      'overdue',
      null,
      null,
      null,
    ]);

    await teacher.request('changeAssignment', { assignment, due: DUE });
    await assign({ due: '2026-12-01' });
    expect(await owed(cy)).toEqual(['overdue', 'waiting', 'waiting']);
  });
});

describe('results', () => {
  test('the failed words become homework or a quiz, and each mark joins the term', async () => {
    const { teacher, ada, bo, assign, results } = await school(world());
    const { assignment } = await assign({ test: true });
    await answerTest(ada, assignment, { ...WORDS, cane: 'cow', cavallo: 'hose' });
    await answerTest(bo, assignment, { ...WORDS, cavallo: '' });
    expect((await results(assignment)).columns.map(({ right }) => right)).toEqual([1, 2, 2, 0]);

    const assignFailed = (id) => teacher.request('assignFailed', { assignment: id, due: DUE });
    for (const early of [assignFailed(assignment), teacher.request('openRoom', { failedIn: assignment })].map(
      reasonOf,
    ))
      expect(await early).toBe('test-not-released');
    await teacher.request('releaseTest', { assignment });
    const again = await assignFailed(assignment);
    expect(await reasonOf(assignFailed(again.assignment))).toBe('no-failed-words');
    const { exercises } = await ada.request('openAssignment', { assignment: again.assignment });
    expect(exercises.map(({ word }) => word)).toEqual(['cavallo', 'cane']);
    await ada.request('answerHomework', { assignment: again.assignment, word: 'cavallo', text: 'hose' });
    expect(await teacher.request('pupilTerm', { class: '7B', name: 'Ada Lovelace' })).toMatchObject({
      assignments: [
        { kind: 'homework', status: 'started' },
        { kind: 'test', right: 2, wrong: 2 },
      ],
      weakest: [
        { word: 'cavallo', missed: 2 },
        { word: 'cane', missed: 1 },
      ],
    });
    expect((await teacher.request('markBook', { class: '7B' })).pupils[1].marks).toMatchObject([
      { right: 3 },
      { status: 'waiting' },
    ]);

    const { code } = await teacher.request('openRoom', { failedIn: assignment });
    await bo.request('joinRoom', { code });
    await teacher.request('runRoom', { command: 'next' });
    expect(JSON.stringify(await bo.next('room', ({ phase }) => phase === 'question'))).toContain('cavallo');
  });

  test('are for the teachers of the class alone', async () => {
    const { teacher, ada, assign } = await school(world());
    const { assignment } = await assign({ test: true });
    const stranger = await world().player('stranger');
    await stranger.request('createClass', { class: '7B' });
    const all = { assignment, due: DUE, name: ada.name, word: 'cane', text: 'dog', right: true };
    for (const name of [
      'assignmentResults',
      'worksheet',
      'releaseTest',
      'overrule',
      'assignFailed',
      'changeAssignment',
      'deleteAssignment',
    ]) {
      expect(await reasonOf(ada.request(name, all))).toBe('teachers-only');
      expect(await reasonOf(stranger.request(name, all))).toBe('no-such-assignment');
    }
    for (const name of ['assign', 'classAssignments', 'markBook', 'pupilTerm'])
      expect(await reasonOf(ada.request(name, { ...all, class: '7B', deck: 'it-en' }))).toBe('teachers-only');
    expect(await reasonOf(ada.request('openRoom', { failedIn: assignment }))).toBe('teachers-only');
    for (const name of ['openAssignment', 'answerTest', 'answerHomework', 'handIn']) {
      expect(await reasonOf(teacher.request(name, all))).toBe('pupils-only');
      expect(await reasonOf(stranger.request(name, all))).toBe('no-such-assignment');
    }
  });

  test('of a moved pupil stay with the old class, until the pupil is removed or deleted', async () => {
    const { teacher, ada, bo, assign, results } = await school(world());
    await teacher.request('createClass', { class: '7C' });
    const { assignment } = await assign({ test: true });
    for (const pupil of [ada, bo]) {
      await answerTest(pupil, assignment, { ...WORDS, cane: 'hound' });
      await teacher.request('movePupil', { class: '7B', name: pupil.name, to: '7C' });
    }
    const later = await assign();
    await teacher.request('overrule', { assignment, name: 'Ada Lovelace', word: 'cane', right: true });
    await teacher.request('releaseTest', { assignment });
    expect((await ada.request('stats')).days).toMatchObject([{ answered: 4, right: 4 }]);
    expect(await reasonOf(ada.request('class', { class: '7B' }))).toBe('no-such-class');
    expect((await results(later.assignment)).pupils).toEqual([]);
    expect((await teacher.request('markBook', { class: '7B' })).pupils).toMatchObject([
      { pupil: 'Ada Lovelace', moved: true, marks: [{ right: 4 }, null] },
      { pupil: 'Bo Diddley', moved: true, marks: [{ right: 3 }, null] },
    ]);

    expect(await teacher.request('removePupil', { class: '7B', name: ada.name })).toMatchObject({
      deleted: false,
    });
    expect(await teacher.request('removePupil', { class: '7C', name: bo.name })).toMatchObject({
      deleted: true,
    });
    expect((await teacher.request('class', { class: '7B' })).movedPupils).toEqual([]);
    await teacher.request('movePupil', { class: '7C', name: ada.name, to: '7B' });
    expect((await results(assignment)).pupils).toMatchObject([{ name: ada.name, marks: '----' }]);
  });

  test('wait for a moved pupil who returns, and go with their class', async () => {
    const { teacher, ada, bo, assign, results } = await school(world());
    await teacher.request('createClass', { class: '7C' });
    const { assignment } = await assign({ test: true, deck: 'it-en', last: 3 });
    for (const pupil of [ada, bo]) await answerTest(pupil, assignment, {}, 1);
    const mayLook = (pupil) => reasonOf(pupil.request('deck', { deck: 'it-en', level: 1 }));
    await teacher.request('movePupil', { class: '7B', name: ada.name, to: '7C' });
    expect(await mayLook(ada)).toBe('accepted');
    await teacher.request('movePupil', { class: '7C', name: ada.name, to: '7B' });
    expect((await results(assignment)).pupils.filter(({ name }) => name === ada.name)).toMatchObject([
      { status: 'started', wrong: 1 },
    ]);
    expect(await mayLook(ada)).toBe('deck-closed');
    await teacher.request('deleteClass', { class: '7B' });
    expect(await reasonOf(results(assignment))).toBe('no-such-assignment');
  });
});
