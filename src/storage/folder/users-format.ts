import { quoted } from '../../base/text.js';
import { isName, NAME_RULE } from '../../domain/accounts/names.js';
import type { StoredToken, User } from '../../domain/accounts/user.js';
import { decodeJson } from '../../protocol/payload.js';
import { FORMAT, OLDEST_FORMAT } from '../format.js';

export interface UsersDocument {
  version: number;
  /** The last journal record that the file includes. */
  journal: number;
  users: User[];
}

/** Reads any layout, and throws a sentence that names what is wrong. The users of a file that `isOwn` are not checked. */
export async function parseUsers(bytes: Buffer, isOwn = false): Promise<UsersDocument> {
  let parsed: unknown;
  try {
    parsed = decodeJson(bytes);
  } catch {
    throw new Error(
      bytes.length === 0
        ? 'it is empty.'
        : `it is not valid JSON in UTF-8${await placeOfFault(bytes.toString())}.`,
    );
  }
  const { version, journal = 0, users, ...others } = (parsed ?? {}) as Record<string, unknown>;
  if (typeof version === 'number' && version > FORMAT) {
    throw new Error(`it has version ${version}, which only a newer WordQuizzle reads.`);
  }
  if (!Number.isInteger(version) || Number(version) < OLDEST_FORMAT)
    throw new Error(`"version" must be ${FORMAT}.`);
  if (!Number.isSafeInteger(journal) || Number(journal) < 0)
    throw new Error('"journal" must be a whole number.');
  if (!Array.isArray(users)) throw new Error('"users" must be a list.');
  for (const [index, user] of isOwn ? [] : users.entries()) {
    const fault = faultOf(user ?? {});
    if (fault) throw new Error(`user ${index + 1} (${quoted(String(user?.name))}): ${fault}`);
  }
  return { version: Number(version), journal: Number(journal), ...others, users };
}

/** `JSON.parse` names no line, and its message quotes the file, hashes and all. */
async function placeOfFault(text: string): Promise<string> {
  const { printParseErrorCode, visit } = await import('jsonc-parser');
  let place: string | undefined;
  visit(
    text.replace(/^\uFEFF/, ''),
    {
      onError(code, _offset, _length, line, column) {
        place ??= ` at line ${line + 1}, column ${column + 1} (${printParseErrorCode(code)})`;
      },
    },
    { disallowComments: true },
  );
  const undecodable = text.indexOf('\uFFFD');
  return place ?? (undecodable < 0 ? '' : ` at line ${text.slice(0, undecodable).split('\n').length}`);
}

// Checked in place: a schema library would copy every user and every friend list at each start.
function faultOf({
  name,
  score,
  friends,
  passwordHash,
  tokens = [],
  blocked = [],
  banned = false,
  pupil = false,
  cardHash = '',
}: Record<string, unknown>): string | undefined {
  if (typeof name !== 'string' || !isName(name)) return NAME_RULE;
  if (!Number.isSafeInteger(score)) return '"score" must be a whole number.';
  if (!Array.isArray(friends) || !friends.every(isString)) return '"friends" must be a list of names.';
  if (passwordHash !== undefined && !isString(passwordHash)) return '"passwordHash" must be a string.';
  if (!Array.isArray(tokens) || !tokens.every(isToken)) return '"tokens" must be a list of {hash, expires}.';
  if (!Array.isArray(blocked) || !blocked.every(isString)) return '"blocked" must be a list of names.';
  if (typeof banned !== 'boolean') return '"banned" must be true or false.';
  if (typeof pupil !== 'boolean') return '"pupil" must be true or false.';
  if (!isString(cardHash)) return '"cardHash" must be a string.';
  return undefined;
}

function isString(value: unknown): boolean {
  return typeof value === 'string';
}

function isToken(token: Partial<StoredToken> | null): boolean {
  return isString(token?.hash) && isString(token?.expires);
}
