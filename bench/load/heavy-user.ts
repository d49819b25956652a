import { batchesOf } from '../../src/client/batches.js';
import { MAX_FRIENDS } from '../../src/domain/accounts/operations.js';
import { MAX_PUPILS } from '../../src/protocol/classes.js';
import { type Card, MAX_CARDS, MAX_CHECKS } from '../../src/protocol/messages.js';
import { MAX_ROOM_SECONDS } from '../../src/protocol/rooms.js';
import { MAX_ANSWERS } from '../../src/words/cards.js';
import { attemptsAt, LANGUAGES, madeUpCards } from '../breadth/world.js';
import type { Client } from '../clients/client.js';
import { connectTcp } from '../clients/frames.js';
import { logInMany, resumed } from '../harness/contenders.js';
import type { Ports } from '../harness/processes.js';
import { deckCards } from '../harness/product.js';
import { friendsOf, nameOf, range, tokenOf } from '../harness/seed.js';
import { type HeavyClass, makeHeavyClass } from './heavy-class.js';

export const LARGE_DECK = 'large';
export const LARGE_CARDS = madeUpCards(MAX_CARDS);
export const DENSE_DECK = 'dense';
/** Each answer has optional parts, which multiply the forms that the judge accepts. */
export const DENSE_CARDS = madeUpCards(MAX_CHECKS).map(({ word }) => ({
  word,
  answers: madeUpCards(MAX_ANSWERS).map((other) => `${other.word} (a) (b) (c)`),
}));
const QUIZ = { players: 200, words: 20 };
const MATCHES = 300;
const ROOMS = 100;
const APPEALS = 50;
const REVIEWERS = 32;

/** What the heavy user has stored, by the ids that requests take. */
export interface Belongings {
  user: number;
  room: string;
  match: string;
  code: string;
  appeals: number[];
  /** Of the default deck. */
  cards: Card[];
  group: HeavyClass;
}

/** Gives a seeded user the most friends, a largest deck with every word answered, many matches and rooms, and a full class. */
export async function makeHeavyUser(server: Ports, user: number, users: number): Promise<Belongings> {
  const client = await resumed(connectTcp(server), user);
  const friends = friendsOf(user, users);
  const strangers = range(users - user - 1, user + 1).filter((other) => !friends.includes(other));
  await Promise.all(
    strangers
      .slice(friends.length - MAX_FRIENDS)
      .map((other) => client.request('addFriend', { name: nameOf(other) })),
  );
  await upload(client, LARGE_DECK, LARGE_CARDS);
  await upload(client, DENSE_DECK, DENSE_CARDS);
  await reviewAll(server, user);
  for (const { word } of LARGE_CARDS.slice(0, APPEALS)) {
    await client.request('review', { deck: LARGE_DECK, word, text: 'appealed' });
    await client.request('appeal', { word });
  }
  let match = '';
  for (const _ of range(MATCHES)) {
    const ended = new Promise((resolve) => client.on('matchEnded', resolve));
    ({ match } = await client.request('challenge', { bot: true, words: 1 }));
    await client.request('answer', { match, index: 0, text: '' });
    await ended;
  }
  for (const _ of range(ROOMS)) {
    await client.request('openRoom', {});
    await client.request('runRoom', { command: 'end' });
  }
  const belongings = {
    user,
    match,
    room: await holdQuiz(server, client),
    code: (await client.request('shareDeck', { deck: LARGE_DECK })).code as string,
    appeals: (await client.request('appeals', {})).appeals.map(({ id }) => id),
    cards: await deckCards(),
    group: await makeHeavyClass(server, client, LARGE_DECK, users - MAX_PUPILS),
  };
  client.close();
  return belongings;
}

/** The requests that upload a deck. */
export function uploadOf(deck: string, cards: Card[]) {
  let sent = 0;
  return batchesOf(cards).map((entries) => {
    const offset = sent;
    sent += entries.length;
    return { deck, ...LANGUAGES, entries, offset, more: sent < cards.length, replace: true };
  });
}

async function upload(client: Client, deck: string, cards: Card[]): Promise<void> {
  for (const request of uploadOf(deck, cards)) await client.request('importDeck', request);
}

/** On many connections, whose answers then share each fsync. */
async function reviewAll(server: Ports, user: number): Promise<void> {
  const attempts = attemptsAt(LARGE_CARDS);
  const reviewer = async () => {
    const client = await connectTcp(server);
    await client.request('resume', { token: tokenOf(user), online: false });
    for (let attempt = attempts.pop(); attempt; attempt = attempts.pop())
      await client.request('review', { deck: LARGE_DECK, ...attempt });
    client.close();
  };
  await Promise.all(range(REVIEWERS).map(reviewer));
}

async function holdQuiz(server: Ports, host: Client): Promise<string> {
  const { code } = await host.request('openRoom', { words: QUIZ.words, seconds: MAX_ROOM_SECONDS });
  const players = await logInMany({ logIn: () => connectTcp(server) }, QUIZ.players);
  await Promise.all(
    players.map(async (player, at) => {
      await player.request('guest', {});
      await player.request('joinRoom', { code, nickname: `Player ${at}` });
    }),
  );
  for (const index of range(QUIZ.words)) {
    await host.request('runRoom', { command: 'next' });
    await Promise.all(
      players.map((player, at) => player.request('answerInRoom', { index, text: `guess ${at}` })),
    );
  }
  await host.request('runRoom', { command: 'end' });
  for (const player of players) player.close();
  return code;
}
