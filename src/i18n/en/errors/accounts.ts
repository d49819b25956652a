/** Errors about names, logins, friends and the admin. */
export const accounts = {} as const;
