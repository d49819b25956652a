import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DAY_MS } from '../../src/base/clock.js';
import { Ratings, weekOf } from '../../src/domain/ratings/ratings.js';
import { NEW_SKILL } from '../../src/domain/ratings/skill.js';
import { ESTABLISHED_RIVALS } from '../../src/protocol/ratings.js';
import { Journal } from '../../src/storage/folder/journal.js';
import { packageOf } from '../../test/support/anki.js';
import { newFolder } from '../harness/processes.js';
import { nameOf, range, scoreOf, seedUsers } from '../harness/seed.js';
import { madeUpCards } from './world.js';

const REVIEWS_OF_NOTE = 10;
const MEDIA_BYTES_OF_NOTE = 15_000;

/** A data folder in which every user has a rating, and points this week. */
export function seedRatedUsers(count: number): string {
  const folder = dirname(seedUsers(count));
  const values = new Map<string, unknown>();
  const get = (key: string) => values.get(key);
  const ratings = new Ratings({
    get,
    getAll: (keys) => keys.map(get),
    stampOf: () => '',
    set: values.set.bind(values),
  });
  const now = Date.now();
  for (const user of range(count)) {
    const skill = { ...NEW_SKILL, rating: 1000 + scoreOf(user), rivals: ESTABLISHED_RIVALS };
    ratings.save(nameOf(user), {
      skill,
      week: weekOf(now),
      weekPoints: scoreOf(user) % 100,
      since: now - count + user,
    });
  }
  const journal = new Journal(folder, 0);
  journal.append(Array.from(values, ([key, value]) => ({ kind: 'record', key, value })));
  journal.closeFile();
  return folder;
}

/** Returns the path of a package in Anki's newest format. */
export async function seedPackage(count: number): Promise<string> {
  const now = Date.now();
  const notes = madeUpCards(count).map(({ word, answers }, at) => ({
    fields: [`<b>${word}</b>[sound:${at}.mp3]`, `${answers.join(', ')}<br><img src="${at}.jpg">`],
    // A review's time is also its id.
    reviews: [
      range(REVIEWS_OF_NOTE).map((nth): [number, number] => [
        now - (nth + 1) ** 2 * DAY_MS - at,
        1 + ((at + nth) % 4),
      ]),
    ],
  }));
  const path = join(newFolder(), 'collection.apkg');
  writeFileSync(
    path,
    await packageOf(notes, 'anki21b', { media: new Uint8Array(count * MEDIA_BYTES_OF_NOTE) }),
    { flush: true },
  );
  return path;
}
