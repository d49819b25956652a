import { defineConfig } from 'vitest/config';

/** What must hold whichever store is behind the server. */
const ON_BOTH_STORES = 'test/server/{challenge,decks,later,learning,logins,quick,tunnel,udp}.test.ts';

export default defineConfig(({ mode }) => ({
  test: {
    globalSetup: ['test/support/chromium.ts', 'test/support/redis.ts'],
    projects: [
      { name: 'all', include: ['test/**/*.test.ts'] },
      { name: 'cluster', include: [ON_BOTH_STORES], provide: { isCluster: true } },
    ].map((project) => ({
      // `npm run soak` sets it, and a project does not inherit it.
      mode,
      test: {
        ...project,
        setupFiles: ['test/support/setup.ts'],
        // Generous, because they only bound a failure: game time is moved by hand.
        testTimeout: 30_000,
        hookTimeout: 30_000,
        expect: { requireAssertions: true, poll: { timeout: 10_000, interval: 10 } },
      },
    })),
  },
}));
