import { fold } from '../../base/text.js';
import { inSteps, step, type Work } from '../../base/work.js';
import type { Reply } from '../../protocol/messages.js';
import type { Standings, StandingsBy, StandingsRow } from '../../protocol/ratings.js';
import type { Accounts } from '../accounts/accounts.js';
import { TOP } from '../accounts/leaderboard.js';
import { isPublic, type User } from '../accounts/user.js';
import { dayOf, isProvisional, newRating, type Ratings, weekOf } from './ratings.js';
import { isAtLimit, type Rivalries } from './rivalries.js';

const USERS_AT_ONCE = 200;
/** The server-wide tables of a roster longer than this are reused for a minute. */
const ALWAYS_FRESH = 1000;
const REUSE_MS = 60_000;

interface Entry {
  key: string;
  row: StandingsRow;
  /** The server-wide tables that list it. */
  isListed: Record<StandingsBy, boolean>;
}

/** The entries of the whole roster, as far as they have been read. */
interface Reading {
  at: number;
  size: number;
  pages: Entry[][];
  /** One who joins the roster meanwhile pushes a name from one page onto the next. */
  seen: Set<string>;
}

export function ratingOperations(
  accounts: Accounts,
  { ratings, rivalries }: { ratings: Ratings; rivalries: Rivalries },
) {
  let reusable: Reading | undefined;

  function entriesOf(names: string[], now: number): Entry[] {
    const users = accounts.findAll(names).map(({ user }) => user);
    return ratings.of(users.map(({ name }) => name)).map((found, at) => {
      const user = users[at] as User;
      const { name, score } = user;
      const { skill, week, weekPoints } = found ?? newRating(now);
      const [provisional, hasPlayed] = [isProvisional(skill), week === weekOf(now)];
      return {
        key: fold(name),
        row: { name, score, rating: Math.round(skill.rating), provisional, week: hasPlayed ? weekPoints : 0 },
        isListed: { rating: isPublic(user) && !provisional, week: isPublic(user) && hasPlayed },
      };
    });
  }

  /** All who ask while it is being read share the work. */
  function* everyone(now: number): Work<Entry[][]> {
    const size = yield* step(() => ratings.roster.size);
    const isFresh = reusable && Math.abs(now - reusable.at) < REUSE_MS && weekOf(now) === weekOf(reusable.at);
    const reading: Reading = (isFresh && reusable) || { at: now, size, pages: [], seen: new Set() };
    reusable = reading.size > ALWAYS_FRESH ? reading : undefined;
    const { pages, seen } = reading;
    while (pages.length * USERS_AT_ONCE < reading.size) {
      const next = pages.length;
      const page = yield* step(() =>
        entriesOf(ratings.roster.highest(USERS_AT_ONCE, next * USERS_AT_ONCE), now),
      );
      pages[next] ??= page.filter(({ key }) => !seen.has(key) && seen.add(key));
    }
    seen.clear();
    return pages;
  }

  function* serverWide(user: string, by: StandingsBy, now: number): Work<Standings> {
    const { name, pupil } = yield* step(() => accounts.known(user).user);
    const own = (yield* step(() => entriesOf([name], now)))[0] as Entry;
    const isListed = own.isListed[by];
    const inOrder = orderBy(by);
    let top = isListed ? [own] : [];
    let players = top.length;
    let ahead = 0;
    for (const page of yield* everyone(now)) {
      const others = page.filter((entry) => entry.isListed[by] && entry.key !== own.key);
      const last = top[TOP - 1];
      const contenders = last ? others.filter((entry) => inOrder(entry, last) < 0) : others;
      top = [...top, ...contenders].sort(inOrder).slice(0, TOP);
      players += others.length;
      ahead += others.filter(({ row }) => row[by] > own.row[by]).length;
      yield;
    }
    const you = pupil ? undefined : { ...own.row, place: isListed ? ahead + 1 : undefined };
    return { ranking: top.map(({ row }) => row), you, players };
  }

  const friendsOf = (user: string) => step(() => [...accounts.known(user).user.friends]);

  return {
    *standings(user: string, by: StandingsBy, all: boolean, now: number): Work<Standings> {
      if (all) return yield* serverWide(user, by, now);
      const names = [user, ...(yield* friendsOf(user))];
      const entries = yield* inSteps(names, USERS_AT_ONCE, (some) => entriesOf(some, now));
      return { ranking: entries.sort(orderBy(by)).map(({ row }) => row) };
    },

    *records(user: string): Work<Reply<'records'>> {
      const records = yield* inSteps(yield* friendsOf(user), USERS_AT_ONCE, (names) =>
        rivalries.of(user, names).flatMap((rivalry, at) => {
          const { wins: [won, lost] = [0, 0], draws: drawn = 0 } = rivalry ?? {};
          return won + lost + drawn > 0 ? { name: names[at] as string, won, lost, drawn } : [];
        }),
      );
      return { records };
    },

    rating: (user: string) => (ratings.of([user])[0] ?? newRating(0)).skill.rating,

    /** Whether a duel between the two would count for nothing, as one of them has taken the day's points. */
    isAtLimit: (user: string, rival: string, now: number) =>
      isAtLimit(rivalries.of(user, [rival])[0], dayOf(now)),
  };
}

function orderBy(by: StandingsBy) {
  return (a: Entry, b: Entry) => b.row[by] - a.row[by] || (a.key < b.key ? -1 : 1);
}
