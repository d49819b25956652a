import { hash, randomBytes } from 'node:crypto';
import { GUEST_PREFIX } from '../domain/accounts/names.js';

// A token is `<name in base64url>.<256 random bits>`. The name saves an index of all tokens.

export function newToken(name: string): string {
  return `${Buffer.from(name).toString('base64url')}.${randomBytes(32).toString('base64url')}`;
}

/** Whose token this claims to be. */
export function nameInToken(token: string): string {
  return Buffer.from(token.split('.')[0] ?? '', 'base64url').toString();
}

/** All that the server keeps of a token. */
export function hashToken(token: string): string {
  return hash('sha256', token, 'base64url');
}

/** Compares hashes, so that the time it takes tells nothing of the key. */
export function isKey(given: string | undefined, key: string | undefined): boolean {
  return given !== undefined && key !== undefined && hashToken(given) === hashToken(key);
}

/** Proves that a device once knew the password, and opens nothing. It changes with the password, whose hash is salted. */
export function deviceKeyOf(passwordHash: string): string {
  return hashToken(`device ${passwordHash}`);
}

/** A guest's token is stored nowhere: whoever shows it is the guest of this name. */
export function guestNameOf(token: string): string {
  return GUEST_PREFIX + hashToken(token).slice(0, 16);
}
