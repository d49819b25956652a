/** Errors about the data folder and a cluster's store. A `cause` is for the admin, in the system's own words. */
export const storage = {
  'disk-unwritable': 'The server could not write to its disk, so nothing was changed.',
  'backup-failed': 'The backup failed: {cause}',
  'file-damaged': '{path}: {cause}',
  'store-unreachable': 'The server cannot reach its store just now. Try again in a moment.',
  'store-lost-midway': 'The server lost its store just then. Check whether this took effect.',
  'store-refused': "The server's store refused that, so nothing was changed.",
  'not-at-a-node': 'In a cluster, `wordquizzle admin --store` does that itself.',
} as const;
