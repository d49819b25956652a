import { hash } from 'node:crypto';

/** LMDB takes keys of up to 1,978 bytes, and folding can make a name many times longer. Both stores use these keys. */
export function storedKey(key: string): string {
  return key.length <= 600 ? key : hash('sha256', key, 'base64url');
}
