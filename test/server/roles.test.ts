import { expect, test } from 'vitest';
import { REQUESTS, type RequestName } from '../../src/protocol/messages.js';
import { giveClass } from '../support/classes.js';
import { viewIn } from '../support/rooms.js';
import { answerTest, DUE } from '../support/school.js';
import { sharedWorld } from '../support/shared.js';
import { giveDeck, PASSWORD, startWorld } from '../support/world.js';

// Each role sends every request of the message table, aimed at the class 7B and at Zelda, one of its pupils.

const world = sharedWorld((options) => startWorld({ ...options, translate: 'never' }));

const TEACHERS = ['teacher', 'second teacher'];
const PUPILS = ['pupil', 'member by link'];
const MEMBERS = [...TEACHERS, ...PUPILS];
const USERS = [...MEMBERS, 'stranger', 'pupil of another class', 'teacher of another class'];
const PLAYERS = [...USERS, 'guest'];
const ANYONE = [...PLAYERS, 'not logged in'];
const NOT_MADE_BY_A_TEACHER = USERS.filter((role) => !role.startsWith('pupil'));

const each = (roles: string[], names: string) =>
  names
    .trim()
    .split(/\s+/)
    .map((name) => [name, roles] as const);

/** Who gets past the check of rights. The requests are sent in this order, so those that destroy come last. */
const ALLOWED = new Map<string, string[]>([
  ...each(
    ANYONE,
    'ping tunnel udpHello register login resume cardLogin admin registration modes decks deck check',
  ),
  ...each([], 'users user resetPassword ban deleteUser backUp restore checkFiles setTeacher teachers'),
  ...each(
    PLAYERS,
    `cancelQuick rematch answer move resign pause timers share watch unwatch report replay cancelChallenge
     answerInRoom runRoom leaveRoom appeal`,
  ),
  ...each(
    USERS,
    `changePassword deleteAccount createInvite invites revokeInvite addFriend removeFriend friends challenge block
     unblock blocked score ranking standings records importDeck addDeck translate appeals settleAppeals myAppeals
     waitingAppeals practice review grade undoReview claimReview suspend suspended tags studySettings progress stats
     daily dailyAnswer today quick respond dismiss history rooms importReviews pastAnswers pastResults classes classRooms
     homework classByCode`,
  ),
  // Nobody here is invited.
  ...each([], 'respondToClass'),
  ...each(NOT_MADE_BY_A_TEACHER, 'createClass'),
  ...each(MEMBERS, 'class classmates'),
  ...each(PUPILS, 'openAssignment answerHomework answerTest handIn'),
  ...each([...PUPILS, 'teacher'], 'joinRoom'),
  ...each(['teacher'], 'roomResults deleteRoom resetPupil removeTeacher'),
  ...each(
    TEACHERS,
    `classAssignments assignmentResults worksheet markBook pupilTerm assign assignFailed changeAssignment overrule
     openRoom releaseTest deleteAssignment addPupils renamePupil addTeacher changeClass movePupil removePupil`,
  ),
  ...each(USERS, 'shareDeck renameDeck deleteDeck'),
  ...each(MEMBERS, 'leaveClass'),
  ...each(['teacher'], 'deleteClass'),
  ...each(USERS, 'joinClass logout'),
  ...each(ANYONE, 'guest'),
]);

const DENIALS =
  `admin-only no-such-class teachers-only class-owner-only pupils-only no-such-assignment not-your-room
  room-for-class not-your-pupils-account pupils-cannot-teach`.split(/\s+/);

/** The class has homework, a quiz that has ended, an open room, and a test that is not released. */
async function school(role: string) {
  const { player, guest } = world();
  const [teacher, second, other, member, stranger] = await Promise.all(
    ['teacher', 'second', 'other', 'member', 'stranger'].map((name) => player(name)),
  );
  const group = await giveClass(world(), teacher, '7B', ['Anna Rossi', 'Zelda Verdi']);
  const elsewhere = await giveClass(world(), other, '8C', ['Otto Weiss']);
  const [pupil, zelda, outsider] = await Promise.all(
    [...group.cards, ...elsewhere.cards].map((card) => card.logIn()),
  );
  await teacher.request('addTeacher', { class: '7B', name: 'second' });
  await second.request('respondToClass', { class: '7B', accept: true });
  await member.request('joinClass', { code: group.code, pupil: 'Mia Bianchi' });
  const [visitor, nobody] = await Promise.all([guest(), guest()]);
  await visitor.request('guest');

  await giveDeck(teacher, 'animals', { cane: 'dog' });
  await giveDeck(teacher, 'exam', { verifica: 'examanswer', interrogazione: 'oralanswer' });
  const set = async (terms) =>
    (await teacher.request('assign', { class: '7B', due: DUE, ...terms })).assignment;
  const [homework, exam] = [await set({ deck: 'animals' }), await set({ deck: 'exam', test: true })];
  await zelda.request('answerHomework', { assignment: homework, word: 'cane', text: 'zeldatyped' });
  await answerTest(zelda, exam, { verifica: 'zeldatyped' });
  for (const sitter of [pupil, member]) await answerTest(sitter, exam, { verifica: 'examanswer' });

  const ended = await teacher.request('openRoom', { class: '7B', deck: 'animals' });
  for (const joiner of [pupil, member, zelda]) await joiner.request('joinRoom', { code: ended.code });
  await teacher.request('runRoom', { command: 'next' });
  await zelda.request('answerInRoom', { index: 0, text: 'zeldatyped' });
  for (const joiner of [pupil, member]) await joiner.request('answerInRoom', { index: 0, text: 'dog' });
  await teacher.request('runRoom', { command: 'end' });
  const { match } = await viewIn(zelda, 'ended');
  await zelda.request('appeal', { word: 'cane', match, typed: 'zeldatyped' });
  const open = await teacher.request('openRoom', { class: '7B', deck: 'animals' });
  await zelda.request('joinRoom', { code: open.code });

  // An error may repeat what it was sent, so the name is sent in other letters than a leak would have.
  const name = zelda.name.toLowerCase();
  const usual = {
    ...{ name, class: group.id, assignment: exam, match, code: ended.code, deck: 'teacher/exam', due: DUE },
    ...{ word: 'cane', text: 'cat', typed: 'cat', index: 0, rating: 3, right: true, all: true, accept: true },
    ...{
      password: `not ${PASSWORD}`,
      newPassword: PASSWORD,
      token: 'x',
      card: 'x',
      key: 'x',
      staged: 'x',
      id: 'x',
    },
    ...{
      invitation: 'x',
      move: 'x',
      command: 'lock',
      date: DUE,
      from: 'it',
      to: 'en',
      ids: [],
      pupil: 'Somebody',
    },
    ...{ answers: [{ word: 'verifica', text: 'cat' }], pupils: ['Nina Gialli'] },
  };
  const special = {
    register: { name: 'newcomer' },
    createClass: { class: 'Mine' },
    importDeck: { deck: 'mine', entries: [{ word: 'gatto', answers: ['cat'] }] },
    importReviews: { words: [] },
    translate: { words: ['cane'] },
    challenge: { deck: 'no-such-deck' },
    quick: { deck: 'no-such-deck' },
    daily: { deck: undefined, date: undefined },
    guest: { token: undefined },
    joinRoom: { code: open.code },
    classByCode: { code: group.code },
    joinClass: { code: group.code },
    overrule: { word: 'verifica' },
    // The owner is left as the only teacher, and so still has the class when it comes to deleting it.
    addTeacher: { name: 'teacher' },
    removeTeacher: { name: role === 'teacher' ? 'second' : 'teacher' },
    openRoom: { deck: undefined },
    movePupil: { to: group.id },
  };
  const clients = {
    ...{ teacher, pupil, stranger, guest: visitor, 'second teacher': second, 'member by link': member },
    ...{ 'pupil of another class': outsider, 'teacher of another class': other, 'not logged in': nobody },
  };
  const payloadOf = (request: string) => ({ ...usual, ...special[request] });
  return { clients, payloadOf, exam, hiddenNames: [pupil.name, zelda.name], outsider };
}

/** Every object inside a value. */
const objectsIn = (value) =>
  value && typeof value === 'object' ? [value, ...Object.values(value).flatMap(objectsIn)] : [];

test('every request of the message table is classified here', () => {
  expect([...ALLOWED.keys()].sort()).toEqual(Object.keys(REQUESTS).sort());
});

test.each(ANYONE)('%s may do only what is theirs, and is told no secret', async (role) => {
  const { clients, payloadOf, exam, hiddenNames, outsider } = await school(role);
  const client = clients[role];
  const told: Record<string, unknown> = {};
  const faults: string[] = [];
  for (const [name, roles] of ALLOWED) {
    if (name === 'logout') told.events = [...(await client.received('room').then(() => client.events))];
    const { reply, error } = await client.request(name as RequestName, payloadOf(name)).then(
      (reply) => ({ reply }),
      (error) => ({ error: error.toJSON() }),
    );
    told[name] = reply ?? error;
    const isDenied =
      DENIALS.includes(error?.reason) ||
      (error?.code === 'not-logged-in' && !/^(resume|cardLogin)$/.test(name));
    if (isDenied === roles.includes(role) || /^field-/.test(error?.reason))
      faults.push(`${name}: ${error?.reason ?? 'accepted'}`);
  }
  expect(faults).toEqual([]);

  const ofTheClass = ['Rossi', 'Verdi', 'Bianchi', 'zeldatyped', 'examanswer', 'oralanswer'];
  const secrets = [
    ...(TEACHERS.includes(role) ? [] : ofTheClass),
    ...(MEMBERS.includes(role) ? [] : hiddenNames),
    ...(role === 'teacher of another class' ? [] : ['Weiss']),
    ...(role.endsWith('another class') ? [] : [outsider.name]),
  ];
  const holding = (text: string) =>
    Object.keys(told).filter((name) => JSON.stringify(told[name]).includes(text));
  expect(secrets.flatMap((secret) => holding(secret).map((name) => `${secret} in ${name}`))).toEqual([]);
  const verdicts = objectsIn(told).filter(
    (each) =>
      (each.assignment === exam || each.word === 'verifica') &&
      ['right', 'verdict', 'marked'].some((key) => key in each),
  );
  // The teachers do get these, which shows that the search would find them.
  expect(verdicts.length > 0).toBe(TEACHERS.includes(role));
  if (TEACHERS.includes(role))
    for (const secret of ofTheClass) expect(holding(secret)).toContain('assignmentResults');
});
