import type { Empty, UserSummary } from '../types.js';
import { request, shape } from './declare.js';
import { flag, offset, password, text } from './fields.js';

export const admin = {
  /**
   * Replies `{}`; opens the admin's requests, and `appeals` on the server's decks. The `key` is in `admin.json`.
   */
  admin: request(70, { key: text() }, shape<Empty>(), { secret: true }),
  /** Replies `{users: [{name, score, friends, banned}], total}`, 10,000 at a time. */
  users: request(71, { offset }, shape<{ users: UserSummary[]; total: number }>(), {
    serial: true,
    admin: true,
  }),
  /** Replies `{name, score, banned, online, friends, blocked, logins, decks, matches}`. */
  user: request(
    72,
    { name: text() },
    shape<
      Omit<UserSummary, 'friends'> & {
        online: boolean;
        friends: string[];
        blocked: string[];
        logins: number;
        decks: string[];
        matches: number;
      }
    >(),
    { serial: true, admin: true },
  ),
  /** Replies `{name}`. */
  resetPassword: request(73, { name: text(), password }, shape<{ name: string }>(), {
    secret: true,
    serial: true,
    admin: true,
  }),
  /** Replies `{name}`. */
  ban: request(74, { name: text(), banned: flag(true) }, shape<{ name: string }>(), {
    serial: true,
    admin: true,
  }),
  /** Replies `{name}`. */
  deleteUser: request(75, { name: text() }, shape<{ name: string }>(), { serial: true, admin: true }),
  /** Replies `{folder}`, inside the data folder. */
  backUp: request(76, {}, shape<{ folder: string }>(), { serial: true, admin: true }),
  /** Replies `{users, replaced}`. `staged` is a folder that `admin restore` has prepared. */
  restore: request(77, { staged: text() }, shape<{ users: number; replaced?: string }>(), {
    serial: true,
    admin: true,
  }),
  /** Replies `{users, records}`. */
  checkFiles: request(78, {}, shape<{ users: number; records: number }>(), { serial: true, admin: true }),
};
