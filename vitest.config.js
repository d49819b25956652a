import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';
import { FOR_SHORT_THREADS } from './test/support/node-flags.ts';

/** What must hold whichever store is behind the server. */
const ON_BOTH_STORES =
  'test/server/{assignments,appeals,challenge,classes,closed-decks,daily,decks,directions,game-rooms,games,later,learning,logins,pupil-privacy,quick,ratings,registration,renaming,roles,room-access,reports,room-results,rooms,sitting-tests,study,timers,transfer,tunnel,udp}.test.ts';

/** The files that take longest, in that order. A clean clone has no record of earlier runs to tell it. */
const SLOWEST = [
  'e2e/package',
  'web/r',
  'web/duel',
  'cluster/failures',
  'e2e/admin',
  'web/',
  'cluster/',
  'e2e/',
  'words/judge',
  'server/decks',
  'games/bots',
  'soak/',
  'storage/upgrade',
  'server/',
];

function rankOf({ moduleId }) {
  const rank = SLOWEST.findIndex((start) => moduleId.includes(`/test/${start}`));
  return rank === -1 ? SLOWEST.length : rank;
}

/** So that no long file runs alone at the end. Projects stay apart, since a process serves only one. */
class SlowestFirst extends BaseSequencer {
  async sort(files) {
    return (await super.sort(files)).toSorted(
      (a, b) => a.project.name.localeCompare(b.project.name) || rankOf(a) - rankOf(b),
    );
  }
}

export default defineConfig(({ mode }) => ({
  test: {
    globalSetup: ['test/support/programs.ts'],
    // One more than there are cores, since many tests wait for a disk or another process.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: SlowestFirst },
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
