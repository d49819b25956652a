import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';
import { connect, importDeck } from 'wordquizzle';
import { startServer } from 'wordquizzle/server';
import { passwordOperations } from '../../src/workers/passwords.js';
import { mailbox, manualClock, seededRandom, tempFolder } from './basics.js';
import { watchingBugs } from './bugs.js';
import { cleanUp } from './lifetime.js';
import { startBalancer, startStore } from './store.js';

export const PASSWORD = 'correct horse';

const cheapest = passwordOperations({ memoryCost: 8, timeCost: 1 });
/** argon2 at its least cost, and on this thread. `startWorld({ passwords: undefined })` has the real workers and cost. */
const CHEAP_PASSWORDS = {
  hash: async (password) => cheapest.hash(password),
  verify: async (hash, password) => cheapest.verify(hash, password),
};

/** The built server on real sockets, with a clock in the test's hands. In the `cluster` project it has two nodes. */
export async function startWorld(options = {}) {
  const clock = manualClock();
  const data = options.data ?? tempFolder();
  const logs = [];
  const networkClock = manualClock();
  const log = (line, { level = 'warn', event } = {}) =>
    level !== 'info' && event !== 'wrong-password' && logs.push(line);
  const server = await (inject('isCluster') ? startNodes : startServer)({
    port: 0,
    httpPort: 0,
    clock,
    networkClock,
    random: seededRandom(),
    workWeight: 0,
    passwords: CHEAP_PASSWORDS,
    ...options,
    log: watchingBugs(options.log ?? log),
    data,
  });
  cleanUp(() => server.close());
  const address = `127.0.0.1:${server.port}`;
  return { server, clock, networkClock, data, logs, address, ...peopleAt(address) };
}

/** By data folder, which stands for it when a test starts its server again. */
const stores = new Map();
const ADMIN_KEY = 'the key of the admin';

/** Behind a balancer, and seen as one server. */
async function startNodes(options) {
  if (!stores.has(options.data)) stores.set(options.data, await startStore());
  const store = stores.get(options.data);
  const settings = { ...options, store: store.url, drainSeconds: 0 };
  const nodes = await Promise.all([startServer(settings), startServer({ ...settings, adminKey: ADMIN_KEY })]);
  const [{ port }, http] = await Promise.all(
    ['port', 'httpPort'].map((each) => startBalancer(nodes.map((node) => node[each]))),
  );
  store.pass = { server: `127.0.0.1:${nodes[1].port}`, key: ADMIN_KEY };
  return { port, httpPort: http.port, close: () => Promise.all(nodes.map((node) => node.close())) };
}

/** Resolves when all that the client's lobby has sent has arrived. In a cluster, a ping would not go that far. */
export const throughLobby = (client) =>
  inject('isCluster') ? client.request('share', { match: '' }).catch(() => {}) : client.request('ping');

/** Adds an inbox of events to a client. */
export function watched(client) {
  const events = mailbox();
  client.onAny(events.put);
  cleanUp(() => client.close());
  return Object.assign(client, {
    events: events.all,
    forgetEvents: events.clear,
    next: (name, fits = () => true) => events.next((event) => event.event === name && fits(event)),
    /** The events of one kind, once everything sent so far has arrived. */
    async received(name) {
      // In a cluster, news from the store takes a way of its own.
      for (const _ of inject('isCluster') ? [1, 2] : [])
        await client
          .request('score')
          .catch(() => {})
          .then(() => throughLobby(client));
      await client.request('ping');
      return events.all.filter((event) => event.event === name);
    },
  });
}

/** Every server has the same, and listing one costs as much as a short test, so each is fetched once. */
const builtInDecks = new Map();

export function peopleAt(address, options) {
  const guest = async () => watched(await connect(address, options));
  const player = async (name, connection = guest()) => {
    const client = await connection;
    await client.request('register', { name, password: PASSWORD });
    return Object.assign(client, await client.request('login', { name, password: PASSWORD }));
  };
  /** Players who are online, each a friend of the first. */
  const friends = async (...names) => {
    const players = await Promise.all(names.map((name) => player(name)));
    for (const name of names.slice(1)) await players[0].request('addFriend', { name });
    return players;
  };
  const entriesOf = async (deck) => {
    const client = await connect(address, options);
    return (await client.request('deck', { deck }).finally(() => client.close())).entries;
  };
  const translate = async (word, deck = 'it-en') => {
    const entries = builtInDecks.get(deck) ?? (await entriesOf(deck));
    if (/^[a-z]{2}-[a-z]{2}$/.test(deck)) builtInDecks.set(deck, entries);
    return entries.find((entry) => entry.word === word).answers[0];
  };
  /** Answers the next questions: `r` is right, `w` is wrong and `s` skips. */
  const play = async (client, plan) => {
    const verdicts = [];
    for (const letter of plan) {
      const { match, index, word } = await client.next('question');
      const text = letter === 'r' ? await translate(word) : letter === 'w' ? 'zzz' : '';
      verdicts.push(await client.request('answer', { match, index, text }));
    }
    return verdicts;
  };
  return { guest, player, friends, translate, play };
}

export async function accept(guest) {
  const { invitation } = await guest.next('invitation');
  await guest.request('respond', { invitation, accept: true });
}

export async function startDuel(host, guest, terms = {}) {
  const [{ match }] = await Promise.all([
    host.request('challenge', { name: guest.name, ...terms }),
    accept(guest),
  ]);
  return match;
}

export const ANIMALS = { cane: 'dog', gatto: 'cat', farfalla: 'butterfly' };

/** Imports words as an Italian to English deck. */
export function giveDeck(client, deck = 'animals', words = ANIMALS, more = {}) {
  const entries = Object.entries(words).map(([word, answer]) => ({ word, answers: answer ? [answer] : [] }));
  return importDeck(client, { deck, from: 'it', to: 'en', ...more }, entries);
}

/** Answers the next `count` questions from a table; a word that it lacks is skipped. */
export async function answerFrom(client, answers, count = 3) {
  const verdicts = {};
  for (let asked = 0; asked < count; asked++) {
    const { match, index, word } = await client.next('question');
    verdicts[word] = await client.request('answer', { match, index, text: answers[word] ?? '' });
  }
  return verdicts;
}

/** A connection with the rights of `wordquizzle admin`. */
export async function adminOf(data) {
  const { server, key } =
    stores.get(data)?.pass ?? JSON.parse(readFileSync(join(data, 'admin.json'), 'utf8'));
  const client = watched(await connect(server));
  await client.request('admin', { key });
  return client;
}
