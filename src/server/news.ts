/** A change in the store that someone who is connected must hear of or obey, wherever they are. */
export type News =
  | { kind: 'mail'; name: string }
  /** `listeners` are told whether `name` is online. */
  | { kind: 'presence'; name: string; listeners: readonly string[] }
  /** Ends a user's logins: `only` those of one token, or all `except` those. Both are hashes. */
  | { kind: 'revoked'; name: string; reason: string; only?: string; except?: string }
  | { kind: 'expelled'; name: string; keepsPoints: boolean }
  /** No longer friends. */
  | { kind: 'parted'; name: string; other: string };

export type Spread = (news: News) => void;

/** For an account that was deleted. Nothing of it may reach whoever takes the name next. */
export function spreadDeletion(spread: Spread, name: string, friends: string[]): void {
  spread({ kind: 'revoked', name, reason: 'Your account was deleted.' });
  spread({ kind: 'expelled', name, keepsPoints: false });
  spread({ kind: 'presence', name, listeners: friends });
  for (const friend of friends) spread({ kind: 'mail', name: friend });
}
