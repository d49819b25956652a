import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: ['test/support/chromium.ts'],
    setupFiles: ['test/support/setup.ts'],
    // Generous, because they only bound a failure: game time is moved by hand.
    testTimeout: 30_000,
    hookTimeout: 30_000,
    expect: { requireAssertions: true, poll: { timeout: 10_000, interval: 10 } },
  },
});
