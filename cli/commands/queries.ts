import type { Client } from '../../src/index.js';
import { allCards } from '../cards.js';
import type { ClientOptions } from '../options.js';
import { printResult } from '../output.js';
import { chooseServer, withConnection, withSavedLogin } from '../session.js';
import { cardsView, decksView, friendshipView, friendsView, rankingView, scoreView } from '../views.js';

/** One request as the saved login, without going online. Both are sent at once, to save a round trip. */
function ask<Reply extends object>(
  options: ClientOptions,
  request: (client: Client) => Promise<Reply>,
  view: (reply: Reply, me: string) => string,
): Promise<void> {
  return withSavedLogin(options, async (client, { token }) => {
    const [{ name }, reply] = await Promise.all([
      client.request('resume', { token, online: false }),
      request(client),
    ]);
    printResult(options, reply, () => view(reply, name));
  });
}

export const friends = (options: ClientOptions) =>
  ask(
    options,
    (client) => client.request('friends'),
    (reply) => friendsView(reply, 'wordquizzle friends add NAME'),
  );

export const addFriend = (name: string, options: ClientOptions) =>
  ask(
    options,
    (client) => client.request('addFriend', { name }),
    () => friendshipView(name, true),
  );

export const removeFriend = (name: string, options: ClientOptions) =>
  ask(
    options,
    (client) => client.request('removeFriend', { name }),
    () => friendshipView(name, false),
  );

export const score = (options: ClientOptions) => ask(options, (client) => client.request('score'), scoreView);

export const ranking = (options: ClientOptions) =>
  ask(options, (client) => client.request('ranking'), rankingView);

export function listDecks(options: ClientOptions): Promise<void> {
  return withConnection(chooseServer(options), async ({ client }) => {
    const reply = await client.request('decks');
    printResult(options, reply, () => decksView(reply));
  });
}

export function showDeck(deck: string, options: ClientOptions): Promise<void> {
  return withConnection(chooseServer(options), async ({ client }) => {
    const entries = await allCards(client, deck);
    printResult(options, { entries, total: entries.length }, () => cardsView(entries));
  });
}
