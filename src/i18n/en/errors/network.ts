/** Errors about frames, connections and workers. */
export const network = {} as const;
