import { printable } from '../src/base/text.js';
import { localTime } from '../src/client/local-time.js';
import { unlessRefused } from '../src/client/refusals.js';
import { type Client, fetchDeck, type Reply, type Request, type RequestName } from '../src/index.js';
import type { StandingsBy } from '../src/protocol/ratings.js';
import { waitingAppealsView } from './views/appeals.js';
import { todayView } from './views/daily.js';
import { addedView, cardsView, decksView, sharedView } from './views/decks.js';
import { modesView } from './views/match.js';
import { friendshipView, friendsView, rankingView, scoreView, standingsView } from './views/people.js';
import { statsView } from './views/progress.js';
import { reportView } from './views/report.js';
import { historyView, roomsView } from './views/study.js';

/** Asks the server one thing, for a shell command and for its namesake inside `play`. */
export type Query = (client: Client) => Promise<{ payload: object; text(reader: Reader): string }>;

/** Runs a query, and shows its answer. */
export type Ask = (query: Query) => Promise<void>;

export interface Reader {
  me?: string;
  /** What this reader types before a command. */
  prefix: string;
}

export function query<Name extends RequestName>(
  name: Name,
  request: Request<Name>,
  view: (reply: Reply<Name>, reader: Reader) => string,
): Query {
  return async (client) => {
    const payload = await client.request<RequestName>(name, request);
    return { payload, text: (reader) => view(payload as Reply<Name>, reader) };
  };
}

export const friends: Query = async (client) => {
  const [reply, { records }] = await Promise.all([client.request('friends'), client.request('records')]);
  const byName = new Map(records.map(({ name, ...record }) => [name, record]));
  const payload = {
    friends: reply.friends.map((friend) => ({ ...friend, record: byName.get(friend.name) })),
  };
  return { payload, text: ({ prefix }) => friendsView(payload, `${prefix}friends add NAME`) };
};
export const addFriend = (name: string) => query('addFriend', { name }, () => friendshipView(name, true));
export const removeFriend = (name: string) =>
  query('removeFriend', { name }, () => friendshipView(name, false));
export const block = (name: string) =>
  query('block', { name }, () => `${printable(name)} is blocked, and cannot add or challenge you.`);
export const unblock = (name: string) =>
  query('unblock', { name }, () => `${printable(name)} is no longer blocked.`);
export const blocked = query(
  'blocked',
  {},
  (reply) => reply.blocked.map(printable).join('\n') || 'You have blocked nobody.',
);
export const score = query('score', {}, scoreView);
export const ranking = (all: boolean | undefined, by: 'score' | StandingsBy) =>
  by === 'score'
    ? query('ranking', { all }, (reply, { me }) => rankingView(reply, me))
    : query('standings', { all, by }, (reply, { me }) => standingsView(reply, by, me));

export const stats = (): Query => async (client) => {
  const [totals, progress] = await Promise.all([
    client.request('stats', localTime()),
    client.request('progress', localTime()),
  ]);
  const payload = { ...totals, ...progress };
  return { payload, text: ({ prefix }) => statsView(payload, prefix) };
};
export const today = () => query('today', localTime(), (reply, { prefix }) => todayView(reply, prefix));
export const history = (limit?: number) =>
  query('history', { limit }, (reply, { me }) => historyView(reply, me));

export function report(match: string): Query {
  return async (client) => {
    const reply = await client.request('report', { match });
    return { payload: { event: 'matchEnded', ...reply }, text: ({ prefix }) => reportView(reply, prefix) };
  };
}

export const rooms = (limit?: number) =>
  query('rooms', { limit }, (reply, { prefix }) => roomsView(reply, prefix));
export const deleteRoom = (code: string) =>
  query('deleteRoom', { code }, () => `The room ${printable(code)} and its results are deleted.`);

export const modes = query('modes', {}, modesView);

export const decks: Query = async (client) => {
  const [payload, waiting] = await Promise.all([
    client.request('decks'),
    unlessRefused('not-logged-in', client.request('waitingAppeals')),
  ]);
  return {
    payload,
    text: ({ prefix }) =>
      [decksView(payload), ...(waiting ? waitingAppealsView(waiting, prefix) : [])].join('\n'),
  };
};
export const renameDeck = (deck: string, name: string) =>
  query(
    'renameDeck',
    { deck, name },
    (reply) => `${printable(deck)} is now called ${printable(reply.deck)}.`,
  );
export const deleteDeck = (deck: string) =>
  query('deleteDeck', { deck }, () => `${printable(deck)} is gone from your decks.`);
export const shareDeck = (deck: string, stop?: boolean, renew?: boolean) =>
  query('shareDeck', { deck, stop, renew }, sharedView);
export const addDeck = (code: string) =>
  query('addDeck', { code }, (reply, { prefix }) => addedView(reply, prefix));

export function wholeDeck(deck: string, level?: number): Query {
  return async (client) => {
    const entries = await fetchDeck(client, deck, level);
    return {
      payload: { entries, total: entries.length },
      text: () => cardsView(entries, '(translated when drawn)'),
    };
  };
}
