/** Errors about the data folder and a cluster's store. */
export const storage = {} as const;
