import { MAX_ASSIGNMENT_WORDS } from '../../src/protocol/assignments.js';
import { MAX_PUPILS } from '../../src/protocol/classes.js';
import type { Client } from '../clients/client.js';
import { connectTcp } from '../clients/frames.js';
import type { Ports } from '../harness/processes.js';
import { range, tokenOf } from '../harness/seed.js';

export const DUE = { due: '2030-01-01', timeZone: 'Europe/Rome' };
const ANSWERS_EACH = 20;

/** A full class with a longest test, which every pupil has begun. */
export interface HeavyClass {
  class: string;
  assignment: string;
  /** The seeded user who is its first pupil, and a word that they answered. */
  pupil: number;
  word: string;
}

/** The pupils are the seeded users from `first` on, who join by link and so need no password hashed. */
export async function makeHeavyClass(
  server: Ports,
  teacher: Client,
  deck: string,
  first: number,
): Promise<HeavyClass> {
  const { id } = await teacher.request('createClass', { class: 'Full' });
  const { code = '' } = await teacher.request('class', { class: id });
  const { assignment } = await teacher.request('assign', {
    class: id,
    deck,
    last: MAX_ASSIGNMENT_WORDS,
    test: true,
    ...DUE,
  });
  const sit = async (user: number, at: number) => {
    const client = await connectTcp(server);
    await client.request('resume', { token: tokenOf(user), online: false });
    await client.request('joinClass', { code, pupil: `Pupil ${at}` });
    let { question } = await client.request('openAssignment', { assignment, start: true });
    let word = '';
    for (const _ of range(ANSWERS_EACH)) {
      word = question?.word ?? '';
      ({ question } = await client.request('answerTest', { assignment, word, text: 'something else' }));
    }
    client.close();
    return word;
  };
  const [word = ''] = await Promise.all(range(MAX_PUPILS, first).map(sit));
  await teacher.request('releaseTest', { assignment });
  return { class: id, assignment, pupil: first, word };
}
