import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashSync } from '@node-rs/argon2';
import { DAY_MS } from '../../src/base/clock.js';
import type { User } from '../../src/domain/accounts/user.js';
import { hashToken } from '../../src/server/tokens.js';
import { USERS_FILE } from '../../src/storage/folder/file-names.js';
import { UsersText } from '../../src/storage/folder/users-text.js';
import { FORMAT } from '../../src/storage/format.js';
import { newFolder } from './processes.js';

export const PASSWORD = 'only for the benchmark';
const FRIENDS = 20;

const passwordHash = hashSync(PASSWORD);
const expires = new Date(Date.now() + DAY_MS).toISOString();
const files = new Map<number, Buffer>();

/** One to one, so that names are unique and in no order. */
const scrambled = (index: number) => Math.imul(index + 1, 0x9e3779b1) >>> 0;

export const nameOf = (index: number) => `wq_${scrambled(index).toString(36).padStart(7, '0')}`;

/** Always three digits, so that every user's replies have one size. */
export const scoreOf = (index: number) => 100 + (scrambled(index) % 900);

export const tokenOf = (index: number) =>
  `${Buffer.from(nameOf(index)).toString('base64url')}.${hashToken(String(index))}`;

/** Both neighbours, and others from all over the file. */
export function friendsOf(index: number, users: number): number[] {
  const stride = Math.floor(users / (FRIENDS + 1));
  const distances = Array.from({ length: FRIENDS / 2 }, (_, step) => 1 + step * stride);
  return distances.flatMap((distance) => [(index + distance) % users, (index - distance + users) % users]);
}

export const range = (length: number, from = 0) => Array.from({ length }, (_, at) => from + at);

/** Returns a new `users.json`, alone in its folder. */
export function seedUsers(count: number): string {
  const userAt = (index: number): User => ({
    name: nameOf(index),
    score: scoreOf(index),
    friends: friendsOf(index, count).map(nameOf),
    passwordHash,
    tokens: [{ hash: hashToken(tokenOf(index)), expires }],
  });
  const content =
    files.get(count) ??
    Buffer.concat([...new UsersText().of({ version: FORMAT, journal: 0, users: range(count).map(userAt) })]);
  files.set(count, content);
  const path = join(newFolder(), USERS_FILE);
  // Flushed, or the first fsync that is timed would pay for it.
  writeFileSync(path, content, { flush: true });
  return path;
}
