/** Errors about challenges, matches and rooms. */
export const play = {} as const;
