import assert from 'node:assert/strict';
import type { Client } from '../clients/client.js';
import { connectTcp } from '../clients/frames.js';
import { resumed } from '../harness/contenders.js';
import type { Ports } from '../harness/processes.js';
import { DECK, deckCards } from '../harness/product.js';
import { nameOf, range } from '../harness/seed.js';
import { DUE } from '../load/heavy-class.js';
import { madeUpCards, type World } from './world.js';

/** A class's id, and its latest test. */
export interface School {
  class: string;
  assignment: string;
}

/** Past the users who play. */
export const FIRST_PUPIL = 500;
const WORDS = 20;

export const rosterOf = (pupils: number) =>
  `Surname,First name\n${madeUpCards(pupils)
    .map(({ word, answers }) => `${word},${answers[0]}\n`)
    .join('')}`;

/** Gives `user` a class that has sat a year's tests, with one answer in four wrong. */
export async function yearOfSchool({ size, server, time }: World, user: number): Promise<School> {
  const rights = new Map((await deckCards()).map(({ word, answers }) => [word, answers[0] ?? '']));
  const teacher = await resumed(connectTcp(server), user);
  const { id } = await teacher.request('createClass', { class: 'Year' });
  const { code = '' } = await teacher.request('class', { class: id });
  const pupils = await Promise.all(
    range(size.pupils, FIRST_PUPIL).map((at) => resumed(connectTcp(server), at)),
  );
  await time('Join a class', 'pupils', () =>
    Promise.all(pupils.map((pupil, at) => pupil.request('joinClass', { code, pupil: `Pupil ${at}` }))),
  );
  const sit = async (pupil: Client, assignment: string, seat: number) => {
    let { question } = await pupil.request('openAssignment', { assignment, start: true });
    while (question) {
      const { word, index } = question;
      const text = (index + seat) % 4 === 0 ? 'no idea' : (rights.get(word) ?? '');
      ({ question } = await pupil.request('answerTest', { assignment, word, text }));
    }
  };
  let assignment = '';
  await time("Set, sit and release a year's tests", 'papers', async () => {
    for (const week of range(size.papers / size.pupils)) {
      const part = { first: week * WORDS + 1, last: (week + 1) * WORDS };
      ({ assignment } = await teacher.request('assign', {
        class: id,
        deck: DECK,
        test: true,
        ...part,
        ...DUE,
      }));
      await Promise.all(pupils.map((pupil, seat) => sit(pupil, assignment, seat)));
      await teacher.request('releaseTest', { assignment });
    }
  });
  for (const client of [teacher, ...pupils]) client.close();
  return { class: id, assignment };
}

export async function readSchool(
  { size, server, time }: World,
  connect: (ports: Ports) => Promise<Client>,
  user: number,
  { assignment, ...inClass }: School,
): Promise<void> {
  const teacher = await resumed(connect(server), user);
  const pupil = await resumed(connect(server), FIRST_PUPIL);
  const name = nameOf(FIRST_PUPIL);
  await time("A class's assignments", 'pupils', () => teacher.request('classAssignments', inClass));
  const { columns } = await time("A test's results", 'pupils', () =>
    teacher.request('assignmentResults', { assignment }),
  );
  const { pupils } = await time('The mark book', 'papers', () => teacher.request('markBook', inClass));
  assert.equal(pupils.flatMap(({ marks }) => marks).length, size.papers);
  await time("One pupil's year", 'papers', () => teacher.request('pupilTerm', { ...inClass, name }));
  const word = columns[0]?.word ?? '';
  await time('Overrule an answer for all', 'pupils', () =>
    teacher.request('overrule', { assignment, name, word, right: false, all: true }),
  );
  await time("A pupil's list of work", 'papers', () => pupil.request('homework', {}));
  await time('Classmates', 'pupils', () => pupil.request('classmates', inClass));
  teacher.close();
  pupil.close();
}
