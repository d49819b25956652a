/**
 * Most tests start processes and threads that live for a fraction of a second, where optimising the code, growing the
 * heap and sharing out its collection cost more than they save. Later versions of Node do not know the first flag.
 */
export const FOR_SHORT_THREADS = [
  ...(process.version.startsWith('v20.') ? ['--interrupt-budget=3000000'] : []),
  '--min-semi-space-size=16',
  '--single-threaded-gc',
];
