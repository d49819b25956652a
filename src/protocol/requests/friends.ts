import type { Empty, RankingRow } from '../types.js';
import { request, shape } from './declare.js';
import { flag, text } from './fields.js';

export const friends = {
  /** Replies `{}`. */
  addFriend: request(20, { name: text() }, shape<Empty>()),
  /** Replies `{}`. */
  removeFriend: request(21, { name: text() }, shape<Empty>()),
  /** Replies `{friends: [{name, online}]}`, by name. */
  friends: request(22, {}, shape<{ friends: { name: string; online: boolean }[] }>(), { retry: 'repeat' }),
  /** Replies `{}`. */
  block: request(35, { name: text() }, shape<Empty>()),
  /** Replies `{}`. */
  unblock: request(36, { name: text() }, shape<Empty>()),
  /** Replies `{blocked}`, a list of names. */
  blocked: request(37, {}, shape<{ blocked: string[] }>(), { retry: 'repeat' }),
  /** Replies `{score}`. */
  score: request(23, {}, shape<{ score: number }>(), { retry: 'repeat' }),
  /**
   * Replies `{ranking: [{name, score}]}`, highest first, ties by name; `all` gives the top 20, `you: {name,
   * score, place}` and `players`.
   */
  ranking: request(
    24,
    { all: flag(false) },
    shape<{ ranking: RankingRow[]; you?: RankingRow & { place: number }; players?: number }>(),
    { retry: 'repeat' },
  ),
};
