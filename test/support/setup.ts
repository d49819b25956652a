import fc from 'fast-check';
import { afterAll, beforeEach } from 'vitest';
import { checkBugs } from './bugs.js';
import { cleanUpFile } from './lifetime.js';

fc.configureGlobal({ seed: 20270101, numRuns: 200 });

// The first `onTestFinished` runs last, so this also sees the bugs of a server that is stopping.
beforeEach(({ onTestFinished }) => onTestFinished(checkBugs));
afterAll(() => cleanUpFile().finally(checkBugs));
