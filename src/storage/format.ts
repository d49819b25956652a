/** The version of all that is stored: `"version"` in `users.json`, and `wq:format` in a cluster's store. */
export const FORMAT = 2;
export const OLDEST_FORMAT = 1;
