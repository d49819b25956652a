import { hashSync, type Options, verifySync } from '@node-rs/argon2';

export type PasswordOperations = ReturnType<typeof passwordOperations>;

/**
 * Without `cost`, the library's default applies: argon2id with 19 MiB and two passes.
 * Synchronous on purpose: the asynchronous calls share libuv's threads with file writes.
 */
export const passwordOperations = (cost?: Options) => ({
  hash: (password: string) => hashSync(password.normalize('NFC'), cost),

  verify(hash: string, password: string): boolean {
    try {
      return verifySync(hash, password.normalize('NFC'));
    } catch {
      // A malformed hash, from an edit by hand, matches no password.
      return false;
    }
  },
});
