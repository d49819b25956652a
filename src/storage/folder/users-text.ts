import type { User } from '../../domain/accounts/user.js';
import type { UsersDocument } from './users-format.js';

/** Few enough that requests are served between two chunks without a wait that anyone feels. */
const USERS_PER_CHUNK = 250;

interface Chunk {
  users: User[];
  /** Each user's line, after the comma and the line break that end the one before. */
  bytes: Buffer;
  /** The offset at which each line starts, and that at which the last one ends. */
  bounds: number[];
}

/** The bytes of `users.json`, one user a line. It keeps them, and encodes only the users who have changed since. */
export class UsersText {
  readonly #chunks: Chunk[] = [];

  *of({ users, ...header }: UsersDocument): Generator<Buffer> {
    yield Buffer.from(`${oneLine(header).slice(0, -1)}, "users": [`);
    let count = 0;
    for (let at = 0; at < users.length; at += USERS_PER_CHUNK) {
      const chunk = chunkOf(users.slice(at, at + USERS_PER_CHUNK), this.#chunks[count]);
      this.#chunks[count++] = chunk;
      yield at === 0 ? chunk.bytes.subarray(1) : chunk.bytes;
    }
    this.#chunks.length = count;
    yield Buffer.from('\n]}\n');
  }
}

function chunkOf(users: User[], old: Chunk | undefined): Chunk {
  if (old?.users.length === users.length && old.users.every((user, at) => user === users[at])) return old;
  const lines = users.map((user, at) => {
    // A deletion moves everyone after it forward.
    const oldAt = old?.users.indexOf(user, at) ?? -1;
    return old && oldAt >= 0
      ? old.bytes.subarray(old.bounds[oldAt], old.bounds[oldAt + 1])
      : Buffer.from(`,\n${oneLine(user)}`);
  });
  const bounds = [0];
  for (const { length } of lines) bounds.push((bounds.at(-1) as number) + length);
  return { users, bytes: Buffer.concat(lines), bounds };
}

/** JSON with a space after each colon and comma. Strings hold no raw newline or tab, so they are untouched. */
function oneLine(value: object): string {
  return JSON.stringify(value, null, '\t')
    .replace(/,\n/g, ', ')
    .replace(/[\n\t]+/g, '');
}
