export interface StoredToken {
  readonly hash: string;
  /** An ISO date, for the admin who reads the file. */
  readonly expires: string;
}

/**
 * One line of `users.json`. A change replaces the record instead of editing it, so a list of
 * records is a consistent snapshot. Fields that an admin added are carried along.
 */
export interface User {
  readonly name: string;
  readonly score: number;
  readonly friends: readonly string[];
  readonly passwordHash?: string;
  readonly tokens?: readonly StoredToken[];
  /** The names that cannot add this user. */
  readonly blocked?: readonly string[];
  readonly banned?: boolean;
  /** A teacher made the account, so it is invisible outside its classes. */
  readonly pupil?: boolean;
  /** The hash of the secret on a pupil's login card. Empty once the card has ended. */
  readonly cardHash?: string;
}

/** The fields that a new password sets. It ends a pupil's card too, or whoever had taken that could still log in. */
export function newPasswordFields({ cardHash }: User, passwordHash: string, tokens: StoredToken[]) {
  return { passwordHash, tokens, ...(cardHash && { cardHash: '' }) };
}

/** Whether the user may be in the tables that everyone sees. */
export function isPublic({ banned, pupil }: User): boolean {
  return !banned && !pupil;
}

/** A user as the server holds them in memory. */
export interface Account {
  /** The name, folded: what makes it unique, and what orders it. */
  readonly key: string;
  user: User;
  /** In the order of `user.friends`. */
  readonly friends: readonly Account[];
  /** This user's entry in a ranking, as it is sent, once someone has asked for it. */
  rankingRow: string | undefined;
}

type Points = readonly (readonly [name: string, points: number])[];

/** A change to the accounts, as the journal holds it. Each is applied whole or not at all. */
export type Change =
  | { kind: 'register'; name: string; passwordHash: string }
  | { kind: 'update'; name: string; fields: Omit<User, 'name' | 'score' | 'friends'> }
  | { kind: 'delete'; name: string }
  | { kind: 'befriend' | 'unfriend'; names: readonly [string, string] }
  | { kind: 'result'; points: Points };
