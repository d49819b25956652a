import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { connect, fetchDeck } from 'wordquizzle';
import { readUsers, seededRandom, tempFolder } from '../support/basics.js';
import { commandLine } from '../support/cli.js';
import { pickWith, SOAK_TIMEOUT_MS, soaking } from '../support/soak.js';
import { wordList } from '../support/translator.js';
import { giveDeck, PASSWORD } from '../support/world.js';

const ROUNDS = soaking(4, 200);
/** They make a snapshot long enough to be hit. */
const BYSTANDERS = 5000;
const PAIRS = [0, 1, 2, 3].map((n) => [`ada${n}`, `bo${n}`]);
const POINTS = { ada: 4, bo: -2 };

/** What the server has acknowledged. A request that was cut off may have taken effect or not. */
const told = {
  users: new Set(),
  friendships: new Map(),
  decks: new Map(),
  matches: new Map(PAIRS.flat().map((name) => [name, []])),
};
const tokens = new Map();
/** The kinds of work of which the server has acknowledged some in this round. */
const served = new Set();
const KINDS = 4;

async function enter(address, name, online = true) {
  const client = await connect(address, { reconnect: false });
  if (tokens.has(name)) await client.request('resume', { token: tokens.get(name), online });
  else {
    await client.request('register', { name, password: PASSWORD });
    tokens.set(name, (await client.request('login', { name, password: PASSWORD, online })).token);
  }
  return client;
}

async function duel(address, names) {
  const [ada, bo] = await Promise.all(names.map((name) => enter(address, name)));
  bo.on('invitation', ({ invitation }) =>
    bo.request('respond', { invitation, accept: true }).catch(() => {}),
  );
  for (const [at, client] of [ada, bo].entries()) {
    client.on('question', ({ match, index }) =>
      client.request('answer', { match, index, text: at ? 'no' : 'yes' }).catch(() => {}),
    );
    client.on('matchEnded', ({ match }) => told.matches.get(names[at]).push(match));
  }
  let ended = () => {};
  ada.on('matchEnded', () => ended());
  ada.closed.then(() => ended());
  for (;;) {
    const end = new Promise((resolve) => {
      ended = resolve;
    });
    await ada.request('challenge', { name: names[1], words: 2 });
    await end;
    served.add('duel');
  }
}

async function register(address, round) {
  const client = await connect(address);
  for (let n = 0; ; n++) {
    told.users.add((await client.request('register', { name: `new${round}.${n}`, password: PASSWORD })).name);
    served.add('user');
  }
}

async function befriend(address, random) {
  const client = await enter(address, 'hub', false);
  for (;;) {
    const name = `idle${Math.floor(random() * 300)}`;
    const { friends } = await client.request('friends');
    const wasFriend = friends.some((friend) => friend.name === name);
    told.friendships.delete(name);
    await client.request(wasFriend ? 'removeFriend' : 'addFriend', { name });
    told.friendships.set(name, !wasFriend);
    served.add('friend');
  }
}

async function importDecks(address, random) {
  const client = await enter(address, 'hub', false);
  for (;;) {
    const [deck, answer] = [pickWith(random)([...'abcdefgh']), `answer${random()}`];
    told.decks.delete(deck);
    await giveDeck(
      client,
      deck,
      Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`w${n}`, answer])),
      { replace: true },
    );
    told.decks.set(deck, answer);
    served.add('deck');
  }
}

async function checkNothingIsLost(address, data) {
  const users = new Map(readUsers(data).map((user) => [user.name, user]));
  expect([...told.users].filter((name) => !users.has(name))).toEqual([]);
  expect(
    [...told.friendships].filter(([name, isFriend]) => users.get('hub').friends.includes(name) !== isFriend),
  ).toEqual([]);
  expect(
    [...users.values()].filter(({ name, friends }) =>
      friends.some((friend) => !users.get(friend).friends.includes(name)),
    ),
  ).toEqual([]);
  const hub = await enter(address, 'hub', false);
  for (const [deck, answer] of told.decks)
    expect((await fetchDeck(hub, deck)).map(({ answers }) => answers[0])).toEqual(Array(50).fill(answer));
  hub.close();

  for (const names of PAIRS) {
    const totals = [];
    for (const name of names) {
      const client = await enter(address, name, false);
      const { matches, total } = await client.request('history', { limit: 1000 });
      const ids = new Set(matches.map(({ match }) => match));
      expect(ids.size).toBe(matches.length);
      expect(
        told.matches
          .get(name)
          .splice(0)
          .slice(-900)
          .filter((match) => !ids.has(match)),
      ).toEqual([]);
      // Every match is worth the same, so a result that counted twice, or for one player only, shows here.
      expect(users.get(name).score).toBe(total * POINTS[name.slice(0, -1)] + 0);
      totals.push(total);
      client.close();
    }
    expect(totals[0]).toBe(totals[1]);
  }
}

test(`${ROUNDS} rounds of kill -9 under load lose nothing that was acknowledged`, {
  timeout: SOAK_TIMEOUT_MS,
}, async ({ annotate }) => {
  const random = seededRandom(4);
  const data = tempFolder();
  const idle = Array.from({ length: BYSTANDERS }, (_, n) => ({ name: `idle${n}`, score: 0, friends: [] }));
  writeFileSync(join(data, 'users.json'), JSON.stringify({ version: 1, users: idle }));
  const options = [
    '--data',
    data,
    '--no-rate-limits',
    '--dictionary',
    wordList('uno\tyes\ndue\tyes'),
    '--to',
    'xx',
  ];
  const cli = commandLine();
  let server = await cli.serve(...options);
  (await enter(server.address, 'hub', false)).close();
  for (const [name, friend] of PAIRS) {
    const clients = [await enter(server.address, friend, false), await enter(server.address, name, false)];
    await clients[1].request('addFriend', { name: friend });
    for (const client of clients) client.close();
  }

  let inSnapshots = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const { address } = server;
    served.clear();
    const load = Promise.allSettled([
      ...PAIRS.map((names) => duel(address, names)),
      register(address, round),
      befriend(address, random),
      importDecks(address, random),
    ]);
    const isWriting = () => existsSync(join(data, 'users.json.tmp'));
    // On a busy machine a round can be over before any work is, and would then prove nothing.
    if (round % 4 === 0) await expect.poll(() => served.size, { timeout: 60_000 }).toBe(KINDS);
    for (const until = Date.now() + 150 + random() * 700; Date.now() < until; await sleep(20))
      JSON.parse(readFileSync(join(data, 'users.json'), 'utf8'));
    while (round % 2 === 1 && !isWriting()) await sleep(1);
    server.child.kill('SIGKILL');
    await server.done;
    inSnapshots += Number(isWriting());
    for (const { reason } of await load)
      expect(reason.code, reason.message).toMatch(/connection-lost|interrupted|no-server/);
    expect(readUsers(data).length).toBeGreaterThan(BYSTANDERS);
    server = await cli.serve(...options);
    await checkNothingIsLost(server.address, data);
  }
  const duels = PAIRS.reduce(
    (sum, [name]) => sum + readUsers(data).find((user) => user.name === name).score / POINTS.ada,
    0,
  );
  expect(Math.min(duels, told.users.size)).toBeGreaterThan(0);
  await annotate(`${inSnapshots} kills inside a snapshot, ${duels} duels, ${told.users.size} registrations`);
});
