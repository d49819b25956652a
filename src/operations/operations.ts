import type { Accounts } from '../accounts/accounts.js';
import type { Change } from '../accounts/user.js';
import type { Study } from '../study/study.js';
import { accountOperations } from './accounts.js';
import { appealOperations } from './appeals.js';
import { deckOperations } from './decks.js';
import { laterOperations } from './later.js';
import { matchOperations } from './matches.js';
import { practiceOperations } from './practice.js';

export type Operations = ReturnType<typeof allOperations>;

/** Everything that can be asked of the store. Each operation checks its rules before it changes anything. */
export function allOperations(accounts: Accounts, commit: (change: Change) => void, study: Study) {
  const ofAccounts = accountOperations(accounts, commit);
  const ofMatches = matchOperations(study, ofAccounts);
  const ofLater = laterOperations(study, ofAccounts, ofMatches);
  return {
    ...ofAccounts,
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

    removeFriend(name: string, friendName: string): string {
      const friend = ofAccounts.removeFriend(name, friendName);
      ofLater.refuseAllFrom(name, friend);
      return friend;
    },
  };
}
