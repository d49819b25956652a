import { workerData } from 'node:worker_threads';
import { hashSync, type Options, verifySync } from '@node-rs/argon2';
import { serveJobs } from './job-server.js';

export type PasswordOperations = typeof operations;
export type PasswordCost = Pick<Options, 'memoryCost' | 'timeCost'>;

// Synchronous on purpose: the asynchronous calls share libuv's threads with file writes.
// The library's defaults are argon2id with 19 MiB and two passes.
const operations = {
  hash: (password: string) => hashSync(password.normalize('NFC'), workerData as PasswordCost | undefined),

  verify(hash: string, password: string): boolean {
    try {
      return verifySync(hash, password.normalize('NFC'));
    } catch {
      // A malformed hash, from an edit by hand, matches no password.
      return false;
    }
  },
};

serveJobs({ operations, greeting: null });
