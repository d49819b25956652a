/** Errors about a word list or a map that cannot be read. */
export const content = {} as const;
