import assert from 'node:assert/strict';
import { DAY_MS } from '../../src/base/clock.js';
import { batchesOf } from '../../src/client/batches.js';
import { reverseOf } from '../../src/protocol/deck-names.js';
import { MAX_CHECKS, type Request } from '../../src/protocol/messages.js';
import { STANDINGS_BY } from '../../src/protocol/ratings.js';
import { DAILY_WORDS } from '../../src/protocol/requests/daily.js';
import { MAX_WORDS_WITH_REVIEWS, type PastReview } from '../../src/protocol/requests/transfer.js';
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
const REVIEWS = 200;
const APPEALS = 20;

/** Leaves `user` with a deck that has been practised, a history against the next user, and many friends. */
export async function overSocket(world: World, connect: (ports: Ports) => Promise<Client>, user: number) {
  const client = await resumed(connect(world.server), user);
  const rival = await resumed(connect(world.server), user + 1);
  await study(world, client);
  await revise(world, client);
  await appeal(world, client);
  await history(world, [client, rival], user);
  await people(world, client, user);
  await daily(world, client);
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
  // Only here is the deck sure to be out of the server's cache at both sizes.
  await time('Open it, and start practice', 'cards', () => client.request('practice', { deck }));
  const checks = batchesOf(attempts, MAX_CHECKS);
  const judged = await time('Judge every card', 'cards', () =>
    Promise.all(checks.map((answers) => client.request('check', { deck, answers }))),
  );
  const right = judged.flatMap(({ verdicts }) => verdicts).filter(({ verdict }) => verdict === 'right');
  assert.equal(right.length, rightAmong(size.cards));

  await time('Judge every card strictly, reversed', 'cards', () =>
    Promise.all(
      batchesOf(
        cards.map(({ word, answers: [answer = ''] }) => ({ word: answer, text: word })),
        MAX_CHECKS,
      ).map((answers) => client.request('check', { deck: reverseOf(deck), answers, strict: true })),
    ),
  );

  const words = cards.map(({ word }, at) => ({
    word,
    reviews: [30, 10].map((days): PastReview => [Date.now() - days * DAY_MS - at, at % 4 === 0 ? 1 : 3]),
  }));
  await time('Import two reviews of every card', 'cards', async () => {
    for (const some of batchesOf(words, MAX_WORDS_WITH_REVIEWS))
      await client.request('importReviews', { deck, words: some });
  });
  await time(`Review ${REVIEWS} cards`, undefined, () =>
    Promise.all(attempts.slice(0, REVIEWS).map((attempt) => client.request('review', { deck, ...attempt }))),
  );
  await time('Start practice, all cards seen', 'cards', () => client.request('practice', { deck }));
  assert.equal((await time('Stats', 'cards', () => client.request('stats', {}))).seen, size.cards);
}

async function revise({ time }: World, client: Client): Promise<void> {
  const deck = OWN_DECK;
  const ways: Record<string, Request<'practice'>> = {
    reversed: { deck: reverseOf(deck), backs: 'new' },
    flashcards: { deck, all: true, backs: 'all' },
    'missed words': { deck, missed: true },
  };
  for (const [way, wanted] of Object.entries(ways)) {
    const { exercises } = await time(`Start practice, ${way}`, 'cards', () =>
      client.request('practice', wanted),
    );
    assert(exercises.length > 0);
  }
  const word = madeUpCards(REVIEWS).at(-1)?.word ?? '';
  await time('Grade a flashcard, undo it and suspend it', undefined, async () => {
    await client.request('grade', { deck, word, rating: 3 });
    await client.request('undoReview', { deck, word });
    await client.request('suspend', { deck, word });
  });
  await time('Progress', 'cards', () => client.request('progress', {}));
  await time('Today', 'cards', () => client.request('today', {}));
}

async function appeal({ time }: World, client: Client): Promise<void> {
  const wrong = madeUpCards(4 * APPEALS).filter((_, at) => at % 4 === 0);
  await time(`File ${APPEALS} appeals`, undefined, () =>
    Promise.all(wrong.map(({ word }) => client.request('appeal', { deck: OWN_DECK, word }))),
  );
  const { appeals } = await time('List appeals', undefined, () => client.request('appeals', {}));
  assert.equal(appeals.length, APPEALS);
  await time('Accept half of them, and judge again', 'cards', async () => {
    await client.request('settleAppeals', {
      ids: appeals.slice(APPEALS / 2).map(({ id }) => id),
      accept: true,
    });
    await client.request('check', { deck: OWN_DECK, answers: attemptsAt(wrong) });
  });
}

async function daily({ time }: World, client: Client): Promise<void> {
  const deck = OWN_DECK;
  const { date } = await time('Start the daily challenge', undefined, () =>
    client.request('daily', { deck }),
  );
  await time('Finish it, and see the friends', 'friends', async () => {
    for (const index of range(DAILY_WORDS))
      await client.request('dailyAnswer', { deck, date, index, text: 'no idea' });
    assert((await client.request('daily', { deck, date })).report);
  });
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
  for (const by of STANDINGS_BY) {
    const table = await time(`Ranking of all by ${by}`, 'users', () =>
      client.request('standings', { by, all: true }),
    );
    assert.equal(table.players, size.users);
  }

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
  await time('Ranking of friends by rating', 'friends', () => client.request('standings', {}));
  await time('Records against friends', 'friends', () => client.request('records', {}));
}
