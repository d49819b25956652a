import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** What must hold whichever store is behind the server. */
const ON_BOTH_STORES =
  'test/server/{challenge,decks,game-rooms,games,later,learning,logins,quick,reports,room-results,rooms,tunnel,udp}.test.ts';

/**
 * Most tests start threads that live for a fraction of a second, where optimising the code and growing the heap cost
 * more than they save. Later versions of Node do not know the first flag.
 */
const FOR_SHORT_THREADS = [
  ...(process.version.startsWith('v20.') ? ['--interrupt-budget=3000000'] : []),
  '--min-semi-space-size=16',
];

export default defineConfig(({ mode }) => ({
  test: {
    globalSetup: ['test/support/programs.ts'],
    // One more than there are cores, since many tests wait for a disk or another process.
    maxWorkers: availableParallelism() + 1,
    projects: [
      { name: 'all', include: ['test/**/*.test.ts'] },
      { name: 'cluster', include: [ON_BOTH_STORES], provide: { isCluster: true } },
    ].map((project) => ({
      // `npm run soak` sets it, and a project does not inherit it.
      mode,
      test: {
        ...project,
        // A process runs many files, and so loads the server and its word lists once.
        isolate: false,
        execArgv: FOR_SHORT_THREADS,
        // Node itself loads the built package, as it does for a user.
        server: { deps: { external: [/\/dist\/[^/]+\.js$/] } },
        setupFiles: ['test/support/setup.ts'],
        // Generous, because they only bound a failure: game time is moved by hand.
        testTimeout: 30_000,
        hookTimeout: 30_000,
        expect: { requireAssertions: true, poll: { timeout: 10_000, interval: 10 } },
      },
    })),
  },
}));
