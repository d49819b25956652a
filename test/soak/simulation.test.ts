import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { HOUR_MS } from '../../src/base/clock.js';
import { atOnce, step } from '../../src/base/work.js';
import { MemoryAccounts } from '../../src/domain/accounts/memory-accounts.js';
import { allOperations } from '../../src/domain/operations.js';
import { tableIn } from '../../src/domain/records.js';
import { newUdpKeys } from '../../src/protocol/datagram.js';
import { EVENTS, namesByType, REQUESTS } from '../../src/protocol/messages.js';
import { LocalPresence } from '../../src/server/local-presence.js';
import { Router } from '../../src/server/router.js';
import { Session } from '../../src/server/session.js';
import { Sessions } from '../../src/server/sessions.js';
import { hashToken, newToken } from '../../src/server/tokens.js';
import { CardTranslator } from '../../src/translate/card-translator.js';
import { manualClock, seededRandom } from '../support/basics.js';
import { memoryRecords } from '../support/results.js';
import { USUAL_MAP } from '../support/rules.js';
import { pickWith, SOAK_TIMEOUT_MS, soaking } from '../support/soak.js';

// The real router, lobby, matches and rules, with the sockets, the clock, the worker's delays and the turns of the event
// loop in one seed's hands.

const RUNS = soaking(600, 50_000);
/** Cases that few seeds bring about: three costly requests of one user at once, and a chain that outlasts `settle`. */
const RARE_SEEDS = [29_366, 34_042, 44_936];
const SEEDS = new Set([...RARE_SEEDS, ...Array.from({ length: RUNS }, (_, at) => at + 1)]);
const STEPS = 120;
const NAMES = ['ada', 'bo', 'cy', 'di'];
const TOKENS = new Map(NAMES.map((name) => [name, newToken(name)]));
const cards = ['uno', 'due', 'tre'].map((word) => ({ word, answers: ['yes'] }));
/** A game of Tanks that lasts a few dozen ticks. The map comes with it, as the source has none beside it. */
const TANKS = { mode: 'tanks', seconds: 1, map: USUAL_MAP };
const COMMANDS = [...Array(8).fill('next'), 'skip', 'pause', 'resume', 'lock', 'unlock', 'remove', 'end'];
const eventNames = namesByType(EVENTS);

function simulatedServer(random, fail) {
  const users = NAMES.map((name) => ({
    name,
    score: 0,
    friends: NAMES.filter((other) => other !== name),
    tokens: [{ hash: hashToken(TOKENS.get(name)), expires: '2099-01-01' }],
  }));
  const accounts = new MemoryAccounts(users);
  const records = memoryRecords();
  const decks = new Map([['deck', () => ({ from: 'xx', to: 'yy', cards })]]);
  const operations = allOperations(accounts, (change) => accounts.apply(change), records, decks);
  /** Like the worker, it does jobs in order, and each reply comes some time later. */
  const jobs = [];
  const call =
    (name) =>
    (...args) =>
      new Promise((resolve, reject) =>
        jobs.push(() =>
          Promise.resolve()
            .then(() => atOnce(step(() => operations[name](...args))))
            .then(resolve, reject),
        ),
      );
  const store = Object.fromEntries(Object.keys(operations).map((name) => [name, call(name)]));
  const clock = manualClock();
  const shared = {
    store,
    clock,
    date: clock.now,
    random,
    cardTranslator: new CardTranslator('never', undefined, clock),
    reportBug: fail,
    log() {},
  };
  const presence = new LocalPresence({
    ...shared,
    replays: { add() {} },
    guestOrigin: () => '',
    tickWasLate() {},
    datagrams: { newKeys: newUdpKeys },
  });
  const stored = (match) => operations.hasResult(match) || records.get(`challenge:${match}`) !== undefined;
  return {
    presence,
    lobby: presence.lobby,
    isRunning: (match) => !stored(match),
    /** Points that a player of a quiz is shown must be in the store already. */
    shown(name, { code, you }) {
      const { host } = tableIn(records, 'room').get(code);
      const row = JSON.parse(atOnce(operations.roomResults(host, code)).json).summary.players.find(
        (each) => each.name === name,
      );
      if (you.points > (row?.points ?? 0)) fail(`${name} was shown points that are not stored`);
    },
    router: new Router({ ...shared, presence, sessions: new Sessions(undefined), pool: {} }),
    jobs,
    clock,
    operations,
  };
}

/** A user, across all their connections. */
function simulatedUser(name, { presence, router, isRunning, shown }, fail) {
  const user = { name, invitations: [], reports: new Map(), playing: undefined, question: undefined };
  const left = new Set();
  const hear = (event) => {
    if (event.event === 'invitation') user.invitations.push(event.invitation);
    else if (event.event === 'question') user.question = event;
    else if (event.event === 'room' || event.event === 'gameRoom') {
      user.room = event;
      if (event.you) shown(name, event);
    } else if (event.event === 'matchStarted') {
      // Whoever comes too late for a room's game watches it, and is free to play another.
      if (event.seat === undefined) return;
      // The end of the last one may still be on its way, if they were away for it.
      if (user.playing && user.playing !== event.match && !left.has(user.playing) && isRunning(user.playing))
        fail(`${name} is in two matches`);
      user.playing = event.match;
    } else if (event.event.startsWith('match')) {
      if (user.playing === event.match) user.playing = undefined;
      if (event.event === 'matchEnded') user.reports.set(event.match, event);
    }
  };
  user.connect = () => {
    const waiting = [];
    const unanswered = new Set();
    let lastId = 0;
    const connection = {
      caller: { address: '::1', isSecure: true },
      isClosed: false,
      isHeld: false,
      send: ({ type, payload }) =>
        connection.isClosed ||
        hear({ event: eventNames.get(type), ...JSON.parse(Buffer.from(payload).toString()) }),
      reply: ({ id }) => unanswered.delete(id) || fail(`${name} got a second reply`),
      close() {
        if (connection.isClosed) return;
        connection.isClosed = true;
        presence.leave(session);
      },
      async holdFor(work) {
        connection.isHeld = true;
        await work;
        connection.isHeld = false;
        pump();
      },
    };
    const session = new Session(connection);
    const pump = () => {
      while (waiting.length > 0 && !connection.isHeld && !connection.isClosed) {
        const [request, payload] = waiting.shift();
        if (request === 'resign') left.add(payload.match);
        unanswered.add(++lastId);
        router.frame(session, {
          version: 1,
          type: REQUESTS[request].type,
          id: lastId,
          payload: Buffer.from(JSON.stringify(payload)),
        });
      }
    };
    user.isWaiting = () => !connection.isClosed && unanswered.size + waiting.length > 0;
    user.drop = () => connection.close();
    user.send = (...request) => waiting.push(request) && pump();
    user.send('resume', { token: TOKENS.get(name), match: user.playing });
  };
  return user;
}

async function simulate(seed) {
  const random = seededRandom(seed * 7919 + 1);
  const pick = pickWith(random);
  const faults = [];
  const fail = (fault) => faults.push(fault);
  const server = simulatedServer(random, fail);
  const { lobby, jobs, clock, operations } = server;
  // A user's third costly request waits for a later turn of the event loop, which comes among the worker's replies.
  vi.stubGlobal('setImmediate', (run) => jobs.push(run));
  const users = NAMES.map((name) => simulatedUser(name, server, fail));
  const settle = async () => {
    for (let turn = 0; turn < 12; turn++) await null;
  };
  /** Runs until only the clock or a user can bring more work. A chain of promises may outlast `settle`, but not a turn. */
  const drain = async () => {
    do {
      for (await settle(); jobs.length > 0; await settle()) await jobs.shift()();
      await nextTurn();
    } while (jobs.length > 0);
  };
  const answer = (user) =>
    user.question && user.send('answer', { ...user.question, text: pick(['yes', 'yes', 'no', '']) });
  const challenge = (user) =>
    user.send('challenge', { name: pick(NAMES), words: 2, seconds: 40, later: random() < 0.1 });
  const respond = (user) =>
    user.send('respond', { invitation: user.invitations.at(-1) ?? '', accept: random() < 0.8 });
  const openRoom = (user) => user.send('openRoom', { words: 2, ...pick([{}, {}, TANKS]) });
  const joinRoom = (user) => user.send('joinRoom', { code: pick(users).room?.code ?? '' });
  const runRoom = (user) => user.send('runRoom', { command: pick(COMMANDS), name: pick(NAMES) });
  const inRooms = [
    (user) => random() < 0.5 && openRoom(user),
    ...Array(3).fill(joinRoom),
    ...Array(4).fill(runRoom),
    ...Array(3).fill((user) =>
      user.send('answerInRoom', { index: user.room?.index ?? 0, text: pick(['yes', 'no']) }),
    ),
    (user) => random() < 0.3 && user.send('leaveRoom', {}),
    (user) => user.send(pick(['quick', 'cancelQuick']), TANKS),
    (user) => user.send('move', { match: user.playing ?? '', move: pick(['up', 'fire']) }),
  ];
  const moves = [
    ...(seed % 2 === 0 ? inRooms : []),
    ...Array(5).fill(answer),
    ...Array(3).fill(challenge),
    ...Array(3).fill(respond),
    ...Array(4).fill(() => jobs.shift()?.()),
    drain,
    drain,
    (user) => random() < 0.3 && user.send('challenge', { bot: true, words: 1 }),
    (user) => random() < 0.3 && user.send('resign', { match: user.playing ?? '' }),
    (user) => random() < 0.4 && user.drop(),
    (user) => user.connect(),
    () => clock.advance(pick([100, 2000, 10_000, 30_000])),
  ];

  for (const user of users) user.connect();
  await drain();
  for (let step = 0; step < STEPS; step++) {
    await pick(moves)(pick(users));
    if (random() < 0.7) await settle();
  }
  await drain();
  // A search for a quick match has no end of its own.
  for (const name of NAMES) lobby.matchmaker.cancel(name);
  for (let round = 0; round < 4; round++) {
    await drain();
    clock.advance(round === 1 ? 3 * HOUR_MS : 100_000);
  }
  // A room for games stays open for as long as its host is connected.
  lobby.rooms.closeAll();
  await drain();

  const played = { rated: 0, quiz: 0, tanks: 0 };
  for (const user of users) {
    const { name } = user;
    if (user.isWaiting()) fail(`${name} has a request without a reply`);
    try {
      lobby.challenges.checkFree({ name });
    } catch ({ reason }) {
      fail(`${name} is stuck busy: ${reason}`);
    }
    const { matches } = atOnce(operations.history(name, 1000, 0, 0));
    const pointsIn = ({ players }) => players.find((player) => player.name === name).points;
    const counted = matches.filter((match) => match.rated);
    if (operations.score(name) !== counted.reduce((sum, match) => sum + pointsIn(match), 0))
      fail(`${name}'s score is not the sum of the reports`);
    if (new Set(matches.map(({ match }) => match)).size !== matches.length) fail(`${name} has a match twice`);
    for (const [id, report] of user.reports) {
      const stored = matches.find(({ match }) => match === id);
      // A match that they only watched is in the players' histories, not in theirs.
      const isStored = report.watching
        ? operations.hasResult(id)
        : stored && pointsIn(stored) === pointsIn(report);
      if (!isStored) fail(`${name} was told of a result that is not stored`);
    }
    played.rated += counted.length / 2;
    for (const { mode } of matches) if (mode in played) played[mode]++;
  }
  if (clock.timers > 0 || lobby.matches.running.size > 0) fail('a timer or a match is left');
  if (operations.openRoomCodes().length > 0) fail('a room is left open in the store');
  await Promise.all([lobby.stop(), drain()]);
  vi.unstubAllGlobals();
  expect(faults, `seed ${seed}`).toEqual([]);
  return played;
}

test(`in ${RUNS} random interleavings nobody is in two matches or stuck, and scores add up`, {
  timeout: SOAK_TIMEOUT_MS,
}, async () => {
  const played = { rated: 0, quiz: 0, tanks: 0 };
  onTestFinished(() => void vi.unstubAllGlobals());
  for (const seed of SEEDS)
    for (const [kind, count] of Object.entries(await simulate(seed))) played[kind] += count;
  expect(played.rated).toBeGreaterThan(RUNS / 2);
  expect(Math.min(played.quiz, played.tanks)).toBeGreaterThan(RUNS / 50);
});
