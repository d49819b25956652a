import { DAY_MS } from '../../base/clock.js';
import { excerpt } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Accounts } from './accounts.js';
import { type Account, type Change, newPasswordFields } from './user.js';

const TOKEN_LIFETIME_MS = 90 * DAY_MS;
/** A user's oldest login makes room for one past this. */
const MAX_TOKENS = 20;

/** A password takes a while to check, in which it may change. So an operation names the hash that was checked. */
export interface Credentials {
  name: string;
  passwordHash: string;
}

export function loginOperations(accounts: Accounts, commit: (change: Change) => void) {
  const liveTokens = (account: Account, now: number) =>
    (account.user.tokens ?? []).filter((token) => Date.parse(token.expires) > now);
  const tokenFor = (hash: string, now: number) => ({
    hash,
    expires: new Date(now + TOKEN_LIFETIME_MS).toISOString(),
  });
  const confirmed = ({ name, passwordHash }: Credentials): Account => {
    const account = accounts.find(name);
    if (account?.user.passwordHash !== passwordHash)
      throw new QuizzleError('wrong-password', 'password-just-changed');
    if (account.user.banned) throw new QuizzleError('banned', 'user-banned', { name });
    return account;
  };
  const addToken = (credentials: Credentials, hash: string, now: number): void => {
    const tokens = [...liveTokens(confirmed(credentials), now), tokenFor(hash, now)].slice(-MAX_TOKENS);
    commit({ kind: 'update', name: credentials.name, fields: { tokens } });
  };

  return {
    credentials(name: string): Credentials {
      const user = accounts.find(name)?.user;
      if (!user) throw new QuizzleError('not-registered', 'name-not-registered', { name: excerpt(name) });
      return { name: user.name, passwordHash: user.passwordHash ?? '' };
    },

    confirm: (credentials: Credentials): void => void confirmed(credentials),

    addToken,

    /** Returns the name as it was registered. */
    addTokenByCard(typed: string, cardHash: string, hash: string, now: number): string {
      const user = accounts.find(typed)?.user;
      if (user?.cardHash !== cardHash) throw new QuizzleError('wrong-password', 'card-ended');
      addToken({ name: user.name, passwordHash: user.passwordHash ?? '' }, hash, now);
      return user.name;
    },

    /** Returns the name as it was registered. */
    checkToken(name: string, hash: string, now: number): string {
      const account = accounts.find(name);
      if (account && !account.user.banned && liveTokens(account, now).some((token) => token.hash === hash))
        return account.user.name;
      throw new QuizzleError('not-logged-in', 'token-expired');
    },

    removeToken(name: string, hash: string, now: number): void {
      const tokens = liveTokens(accounts.known(name), now).filter((token) => token.hash !== hash);
      commit({ kind: 'update', name, fields: { tokens } });
    },

    /** Revokes every token but the new one. */
    changePassword(credentials: Credentials, passwordHash: string, tokenHash: string, now: number): void {
      const { user } = confirmed(credentials);
      const fields = newPasswordFields(user, passwordHash, [tokenFor(tokenHash, now)]);
      commit({ kind: 'update', name: user.name, fields });
    },
  };
}
