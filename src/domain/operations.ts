import { adminOperations } from './accounts/admin.js';
import type { AccountBook } from './accounts/book.js';
import { type Credentials, loginOperations } from './accounts/logins.js';
import { accountOperations } from './accounts/operations.js';
import type { Change } from './accounts/user.js';
import { matchOperations } from './challenges/match-setup.js';
import { laterOperations } from './challenges/operations.js';
import { appealOperations } from './decks/appeal-operations.js';
import { deckOperations } from './decks/operations.js';
import type { Study } from './features.js';
import { practiceOperations } from './learning/operations.js';

/** Everything that can be asked of the store. Each operation checks its rules before it changes anything. */
export function allOperations(accounts: AccountBook, commit: (change: Change) => void, study: Study) {
  const ofAccounts = accountOperations(accounts, commit);
  const ofMatches = matchOperations(study, ofAccounts);
  const ofLater = laterOperations(study, ofAccounts, ofMatches);
  const ofLogins = loginOperations(accounts, commit);
  const deleteUser = (typed: string) => {
    const deleted = ofAccounts.deleteUser(typed);
    study.forget(deleted.name);
    return deleted;
  };
  const parted = (name: string, other: string): string => {
    ofLater.refuseAllFrom(name, other);
    return other;
  };
  return {
    ...ofAccounts,
    ...ofLogins,
    ...adminOperations(accounts, commit, study),
    ...deckOperations(study),
    ...appealOperations(study),
    ...practiceOperations(study),
    ...ofMatches,
    ...ofLater,

    register(name: string, passwordHash: string): void {
      ofAccounts.register(name, passwordHash);
      // An admin may have cut an earlier user of this name from users.json.
      study.forget(name);
    },

    deleteUser,

    /** Returns those who were its friends. */
    deleteAccount(credentials: Credentials): string[] {
      ofLogins.confirm(credentials);
      return deleteUser(credentials.name).friends;
    },

    addFriend(name: string, typed: string): string {
      const friend = ofAccounts.addFriend(name, typed);
      study.mail.announceFriend(friend, name);
      return friend;
    },

    removeFriend: (name: string, typed: string) => parted(name, ofAccounts.removeFriend(name, typed)),

    block: (name: string, typed: string) => parted(name, ofAccounts.block(name, typed)),
  };
}
