import assert from 'node:assert/strict';
import { batchesOf } from '../../src/client/batches.js';
import { MAX_CHECKS } from '../../src/protocol/messages.js';
import type { Client } from '../clients/client.js';
import { resumed } from '../harness/contenders.js';
import type { Ports } from '../harness/processes.js';
import { deckCards } from '../harness/product.js';
import { friendsOf, nameOf, range } from '../harness/seed.js';
import { pairsOf } from '../load/duellists.js';
import { attemptsAt, LANGUAGES, madeUpCards, rightAmong, type World } from './world.js';

export const OWN_DECK = 'own';
/** Past the users who play. */
const FIRST_STRANGER = 10;

/** Leaves `user` with a deck that has been practised, a history against the next user, and many friends. */
export async function overSocket(world: World, connect: (ports: Ports) => Promise<Client>, user: number) {
  const client = await resumed(connect(world.server), user);
  const rival = await resumed(connect(world.server), user + 1);
  await study(world, client);
  await history(world, [client, rival], user);
  await people(world, client, user);
  client.close();
  rival.close();
}

async function study({ size, time }: World, client: Client): Promise<void> {
  const deck = OWN_DECK;
  const cards = madeUpCards(size.cards);
  const attempts = attemptsAt(cards);
  const parts = batchesOf(cards);
  await time('Import a deck', 'cards', async () => {
    let offset = 0;
    for (const entries of parts) {
      await client.request('importDeck', {
        deck,
        ...LANGUAGES,
        entries,
        offset,
        more: entries !== parts.at(-1),
      });
      offset += entries.length;
    }
  });
  const checks = batchesOf(attempts, MAX_CHECKS);
  const judged = await time('Judge every card', 'cards', () =>
    Promise.all(checks.map((answers) => client.request('check', { deck, answers }))),
  );
  const right = judged.flatMap(({ verdicts }) => verdicts).filter(({ verdict }) => verdict === 'right');
  assert.equal(right.length, rightAmong(size.cards));

  await time('Start practice, all cards new', undefined, () => client.request('practice', { deck }));
  await time('Review every card', 'cards', () =>
    Promise.all(attempts.map((attempt) => client.request('review', { deck, ...attempt }))),
  );
  await time('Start practice, all cards seen', 'cards', () => client.request('practice', { deck }));
  assert.equal((await time('Stats', 'cards', () => client.request('stats', {}))).seen, size.cards);
}

async function history({ size, time }: World, pair: [Client, Client], user: number): Promise<void> {
  const [play] = pairsOf(pair, await deckCards(), user);
  await time('Play duels, one after another', 'matches', async () => {
    for (const _ of range(size.matches)) await play?.();
  });
  await time('History, the latest', undefined, () => pair[0].request('history', {}));
  const all = await time('History, all', 'matches', () =>
    pair[0].request('history', { limit: size.matches }),
  );
  assert.equal(all.matches.length, size.matches);
  for (const [which, past] of [
    ['latest', all.matches[0]],
    ['oldest', all.matches.at(-1)],
  ] as const) {
    const replay = () => pair[0].request('replay', { match: past?.match ?? '' });
    assert.equal((await time(`Replay the ${which}`, undefined, replay)).events.at(-1)?.event, 'matchEnded');
  }
}

async function people({ size, time }: World, client: Client, user: number): Promise<void> {
  const { players } = await time('Ranking of all', 'users', () => client.request('ranking', { all: true }));
  assert.equal(players, size.users);
  await time('Ranking of all, again', undefined, () => client.request('ranking', { all: true }));

  const known = friendsOf(user, size.users);
  const strangers = range(size.friends + known.length, FIRST_STRANGER)
    .filter((other) => !known.includes(other))
    .slice(0, size.friends);
  await time('Add friends', 'friends', () =>
    Promise.all(strangers.map((other) => client.request('addFriend', { name: nameOf(other) }))),
  );
  const { friends } = await time('Friends', 'friends', () => client.request('friends', {}));
  assert.equal(friends.length, known.length + size.friends);
  await time('Ranking of friends', 'friends', () => client.request('ranking', {}));
}
