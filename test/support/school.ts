import { giveDeck } from './world.js';

export const WORDS = { cane: 'dog', gatto: 'cat', farfalla: 'butterfly', cavallo: 'horse' };
export const DUE = '2027-12-01';
export const MINUTE = 60_000;

/** A teacher with the deck `animals` and the class 7B, whose two pupils are online. */
export async function school({ player, guest }) {
  const teacher = await player('teacher');
  await giveDeck(teacher, 'animals', WORDS);
  await teacher.request('createClass', { class: '7B' });
  const { pupils } = await teacher.request('addPupils', {
    class: '7B',
    pupils: ['Ada Lovelace', 'Bo Diddley'],
  });
  const [ada, bo] = await Promise.all(
    pupils.map(async ({ name, password }) => {
      const client = await guest();
      return Object.assign(client, await client.request('login', { name, password }), { password });
    }),
  );
  return {
    teacher,
    ada,
    bo,
    assign: (terms = {}) => teacher.request('assign', { class: '7B', deck: 'animals', due: DUE, ...terms }),
    results: (assignment) => teacher.request('assignmentResults', { assignment }),
  };
}

/** Starts a test or goes on with it, for at most `count` words. Returns every reply. */
export async function answerTest(pupil, assignment, answers, count = Number.POSITIVE_INFINITY) {
  const replies = [await pupil.request('openAssignment', { assignment, start: true })];
  while (replies.at(-1).question && replies.length <= count) {
    const { word } = replies.at(-1).question;
    replies.push(await pupil.request('answerTest', { assignment, word, text: answers[word] ?? 'zzz' }));
  }
  return replies;
}

export const deckNames = async (client) => (await client.request('decks')).decks.map(({ deck }) => deck);
export const statusOf = async (client) => (await client.request('homework')).assignments[0];
