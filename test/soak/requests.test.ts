import { expect, test } from 'vitest';
import { REQUESTS } from '../../src/protocol/messages.js';
import { appeals } from '../../src/protocol/requests/appeals.js';
import { assignments } from '../../src/protocol/requests/assignments.js';
import { classes } from '../../src/protocol/requests/classes.js';
import { daily } from '../../src/protocol/requests/daily.js';
import { decks } from '../../src/protocol/requests/decks.js';
import { learning } from '../../src/protocol/requests/learning.js';
import { ratings } from '../../src/protocol/requests/ratings.js';
import { transfer } from '../../src/protocol/requests/transfer.js';
import { seededRandom } from '../support/basics.js';
import { checkBugs } from '../support/bugs.js';
import { answerTest, DUE, MINUTE, school, WORDS } from '../support/school.js';
import { pickWith, SOAK_TIMEOUT_MS, soaking, spread } from '../support/soak.js';
import { giveDeck, startWorld } from '../support/world.js';
import { fitting, ODD_VALUES } from './payloads.js';

const SCHOOLS = soaking(2, 60);
const REQUESTS_EACH = soaking(1200, 3000);

/** These would cost a hash, or end a login that the rest need. */
const NAMES = Object.entries(REQUESTS)
  .filter(([name, { schema, traits }]) => !(schema.entries.password || traits.admin || name === 'logout'))
  .map(([name]) => name);
/** These are answered only once someone else has acted. */
const WAITING = ['challenge', 'quick', 'rematch'];
/** These undo what the others work on, so they come only in the last part of a school's run. */
const DESTRUCTIVE =
  /^(?:delete|remove|leaveClass|movePupil|resetPupil|changeClass|renameDeck|guest|cardLogin)/;

/** The fields of replies and events that give values for a request's field, besides those of its own name. */
const SOURCES = {
  name: ['pupil'],
  to: ['class'],
  failedIn: ['assignment'],
  card: ['link'],
  room: ['code'],
  ids: ['id'],
  words: ['word'],
  only: ['word'],
  text: ['typed', 'answers'],
  friend: ['name'],
};

/** Collects what the server has said, so that requests name things that exist. */
function vocabulary() {
  const heard = new Map();
  const learn = (value, field = '') => {
    if (Array.isArray(value)) for (const item of value.slice(0, 4)) learn(item, field);
    else if (value instanceof Object) for (const [name, part] of Object.entries(value)) learn(part, name);
    else heard.set(field, [...(heard.get(field) ?? []).slice(-20), value]);
  };
  return {
    learn,
    valuesFor: (field) => [field, ...(SOURCES[field] ?? [])].flatMap((at) => heard.get(at) ?? []),
  };
}

/** A class with homework, a test under way and a released one, a shared deck, and a user from another class. */
async function setUp(world, learn) {
  const { teacher, ada, bo, assign } = await school(world);
  const outsider = await world.player('outsider');
  await giveDeck(teacher, 'other', WORDS);
  await teacher.request('createClass', { class: '8C' });
  await outsider.request('joinClass', await teacher.request('class', { class: '8C' }));
  const sat = await assign({ test: true, deck: 'other', minutes: 10 });
  const released = await assign({ test: true });
  await answerTest(ada, released.assignment, {});
  await teacher.request('releaseTest', released);
  await answerTest(bo, sat.assignment, {}, 1);
  for (const word of Object.keys(WORDS))
    await teacher.request('review', { deck: 'animals', word, text: 'zzz' });
  const people = [teacher, teacher, teacher, ada, ada, bo, outsider];
  for (const person of new Set(people)) person.onAny((event) => learn(event));
  const codes = await Promise.all([
    teacher.request('class', { class: '7B' }),
    teacher.request('shareDeck', { deck: 'animals' }),
  ]);
  const known = {
    class: ['7B', '7B', '7B', '8C'],
    assignment: [sat, released, await assign()].map(({ assignment }) => assignment),
    deck: ['animals', 'animals', 'animals:reverse', 'other', 'it-en', 'fresh'],
    code: codes.map(({ code }) => code),
    name: [ada.name, ada.name, bo.name, 'outsider'],
    word: ['cane', 'cane', ...Object.keys(WORDS), 'dog'],
    text: ['zzz', 'zzz', 'dog', 'the cat', ''],
    typed: ['zzz'],
    due: [DUE, DUE, '2027-01-02', '9999-12-31'],
    date: ['2027-01-01'],
    first: [1, 2],
    last: [3, 4],
    offset: [0],
    answers: ['dog', '(the) cat; tomcat'],
    index: [0, 0, 1, 2],
    to: ['en', '8C', '8C'],
    from: ['it'],
    timeZone: ['Europe/Rome', 'Pacific/Kiritimati'],
    mode: ['duel', 'duel', 'connect4', 'quiz'],
  };
  return { people, known };
}

test(`${SCHOOLS} schools each get ${REQUESTS_EACH} well-formed requests at random, and none meets a bug`, {
  timeout: SOAK_TIMEOUT_MS,
}, async () => {
  const served = new Set();
  for (let seed = 1; seed <= SCHOOLS; seed++) {
    const random = seededRandom(spread(seed));
    const pick = pickWith(random);
    const world = await startWorld({ rateLimits: false, translate: 'never' });
    const { learn, valuesFor } = vocabulary();
    const { people, known } = await setUp(world, learn);
    const candidates = (field) => {
      const roll = random();
      return roll < 0.1 ? ODD_VALUES : (roll < 0.7 && known[field]) || valuesFor(field);
    };
    const gentle = NAMES.filter((name) => !DESTRUCTIVE.test(name));
    const send = (names) => {
      const name = pick(names);
      const reply = pick(people)
        .request(name, fitting(REQUESTS[name].schema, pick, candidates))
        .then(learn)
        .then(
          () => served.add(name),
          (error) => expect.soft(error, `${name}, seed ${seed}`).toHaveProperty('reason'),
        );
      return WAITING.includes(name) ? undefined : reply;
    };
    // Several are under way at once, so that a long request can lose what it works on.
    for (let sent = 0; sent < REQUESTS_EACH; sent += 4) {
      const names = sent < 0.75 * REQUESTS_EACH ? gentle : NAMES;
      await Promise.all([send(names), send(names), send(names), send(names)]);
      if (random() < 0.02) world.clock.advance(pick([1000, 20_000, 11 * MINUTE]));
    }
    for (const person of people) person.close();
    await world.server.close();
    checkBugs();
  }
  // A few need rare luck. If more are never served, `known` or `SOURCES` needs values for them.
  const features = {
    ...appeals,
    ...assignments,
    ...classes,
    ...daily,
    ...decks,
    ...learning,
    ...ratings,
    ...transfer,
  };
  const missing = Object.keys(features).filter((name) => !served.has(name));
  expect(missing.length, missing.join()).toBeLessThanOrEqual(soaking(15, 4));
});
