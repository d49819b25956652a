/** Errors of the client library, which never travel. */
export const client = {} as const;
