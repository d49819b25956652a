import type { User } from '../../domain/accounts/user.js';
import type { UsersDocument } from './users-format.js';

/** Few enough that requests are served between two chunks without a wait that anyone feels. */
const USERS_PER_CHUNK = 250;
/** Room for a chunk to grow in place. */
const SPARE_BYTES = 1000;

interface Chunk {
  users: User[];
  /** Each user's line, after the comma and the line break that end the one before. Spare room follows. */
  bytes: Buffer;
  /** The offset at which each line starts, and that at which the last one ends. */
  bounds: number[];
}

/**
 * The bytes of `users.json`, one user a line. It keeps them, and encodes only the users who have changed since. It also
 * reuses its buffers, since new ones for each snapshot would set off a full garbage collection every few seconds.
 */
export class UsersText {
  readonly #chunks: Chunk[] = [];
  #draft = Buffer.alloc(0);

  /** What it yields is valid until the next call. */
  *of({ users, ...header }: UsersDocument): Generator<Buffer> {
    yield Buffer.from(`${oneLine(header).slice(0, -1)}, "users": [`);
    let count = 0;
    for (let at = 0; at < users.length; at += USERS_PER_CHUNK) {
      const chunk = this.#chunkOf(users.slice(at, at + USERS_PER_CHUNK), this.#chunks[count]);
      this.#chunks[count++] = chunk;
      yield chunk.bytes.subarray(at === 0 ? 1 : 0, chunk.bounds.at(-1));
    }
    this.#chunks.length = count;
    yield Buffer.from('\n]}\n');
  }

  #chunkOf(users: User[], old: Chunk | undefined): Chunk {
    if (old?.users.length === users.length && old.users.every((user, at) => user === users[at])) return old;
    const { pieces, bounds } = piecesOf(users, old);
    const size = bounds.at(-1) as number;
    if (!old || size > old.bytes.length)
      return { users, bounds, bytes: Buffer.concat(pieces, size + SPARE_BYTES) };
    if (size > this.#draft.length) this.#draft = Buffer.alloc(size + SPARE_BYTES);
    pieces.reduce((at, piece) => at + piece.copy(this.#draft, at), 0);
    this.#draft.copy(old.bytes, 0, 0, size);
    return { users, bounds, bytes: old.bytes };
  }
}

/** A new line for each user who has changed, and the old bytes of each run of those who have not. */
function piecesOf(users: User[], old: Chunk | undefined): { pieces: Buffer[]; bounds: number[] } {
  const pieces: Buffer[] = [];
  const bounds = [0];
  for (let at = 0; at < users.length; ) {
    const size = bounds[at] as number;
    // A deletion moves everyone after it forward.
    let oldAt = old?.users.indexOf(users[at] as User, at) ?? -1;
    if (old && oldAt >= 0) {
      const start = old.bounds[oldAt] as number;
      for (; at < users.length && users[at] === old.users[oldAt]; at++)
        bounds.push(size + (old.bounds[++oldAt] as number) - start);
      pieces.push(old.bytes.subarray(start, old.bounds[oldAt]));
    } else {
      const line = Buffer.from(`,\n${oneLine(users[at++] as User)}`);
      bounds.push(size + line.length);
      pieces.push(line);
    }
  }
  return { pieces, bounds };
}

/** JSON with a space after each colon and comma. Strings hold no raw newline or tab, so they are untouched. */
function oneLine(value: object): string {
  return JSON.stringify(value, null, '\t')
    .replace(/,\n/g, ', ')
    .replace(/[\n\t]+/g, '');
}
