/** Errors about decks, appeals, practice and translation. */
export const decks = {} as const;
