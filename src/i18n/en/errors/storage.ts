/** Errors about the data folder and a cluster's store. A `cause` is for the admin, in the system's own words. */
export const storage = {
  'disk-unwritable': 'The server could not write to its disk, so nothing was changed.',
  'backup-failed': 'The backup failed: {cause}',
  'file-damaged': '{path}: {cause}',
  'store-unreachable': 'The server cannot reach its store just now. Try again in a moment.',
  'store-lost-midway': 'The server lost its store just then. Check whether this took effect.',
  'store-refused': "The server's store refused that, so nothing was changed.",
  'not-at-a-node': 'In a cluster, `wordquizzle admin --store` does that itself.',
  'recover-needs-folder': '`admin recover` mends a data folder. A store has its own tool, redis-check-aof.',
  'store-not-named': 'Name the store with --store, such as --store redis://10.0.0.5:6379.',
} as const;
