import { step, type Work } from '../base/work.js';
import type { Accounts } from './accounts/accounts.js';
import { adminOperations } from './accounts/admin.js';
import { type Credentials, loginOperations } from './accounts/logins.js';
import { accountOperations } from './accounts/operations.js';
import type { Change } from './accounts/user.js';
import { withLiveResults } from './assignments/live-results.js';
import { assignmentOperations } from './assignments/operations.js';
import { drawOperations } from './challenges/draw-operations.js';
import { laterOperations } from './challenges/operations.js';
import { leavingOperations } from './classes/leaving.js';
import { classOperations } from './classes/operations.js';
import { pupilOperations } from './classes/pupil-operations.js';
import { roomEntryOperations } from './classes/room-operations.js';
import { visibilityOperations } from './classes/visibility.js';
import { dailyOperations } from './daily/operations.js';
import { appealOperations } from './decks/appeal-operations.js';
import type { BuiltInDecks } from './decks/decks.js';
import { deckOperations } from './decks/operations.js';
import { featuresOn } from './features.js';
import { practiceOperations } from './learning/operations.js';
import { ratingOperations } from './ratings/operations.js';
import type { Records } from './records.js';
import { type Application, registrationOperations } from './registration/operations.js';
import { resultOperations } from './results/operations.js';
import { roomOperations } from './results/room-operations.js';
import { transferOperations } from './transfer/operations.js';

/** A deleted account, and those who must hear of it. */
export interface Deletion {
  name: string;
  friends: string[];
  /** The challenges for later that went with it. */
  challenges: { match: string; from: string; to: string }[];
  /** The accounts that went with the classes which this user taught alone. */
  pupils?: Deletion[];
}

/** What ending a friendship or blocking someone has done. */
export interface Separation {
  /** The other user's name, as it was registered. */
  other: string;
  wereFriends: boolean;
  /** The ids of the other's challenges for later, which are now refused. */
  refused: string[];
}

/** Everything that can be asked of a store. Here are only the operations that span features. */
export function allOperations(
  accounts: Accounts,
  commit: (change: Change) => void,
  records: Records,
  builtInDecks: BuiltInDecks,
) {
  const features = featuresOn(records, builtInDecks);
  const users = accountOperations(accounts, commit, features.classes);
  const logins = loginOperations(accounts, commit);
  const registration = registrationOperations(features, accounts);
  const practice = practiceOperations(features);
  const draws = drawOperations(features, users);
  const ratings = ratingOperations(accounts, features);
  const results = withLiveResults(resultOperations(accounts, commit, features), features);
  const { refuseAllFrom, ...later } = laterOperations(features, { ...users, ...draws, ...results });

  /** A user with much stored loses it part by part, and the account goes in the last step. */
  function* deleteUser(confirmedName: () => string): Work<Deletion> {
    for (;;) {
      const deletion = yield* step(() => {
        const { name, friends } = accounts.known(confirmedName()).user;
        if (features.forgetPart(name)) return undefined;
        const challenges = features.inboxes
          .challengesOf(name)
          .map(({ match, from, to }) => ({ match, from, to }));
        commit({ kind: 'delete', name });
        features.forgetUser(name);
        return { name, friends: [...friends], challenges };
      });
      if (deletion) return deletion;
    }
  }
  const leaving = leavingOperations(features.classes, accounts, deleteUser);
  const separate = (name: string, act: () => string): Separation => {
    const friends = users.friends(name);
    const other = act();
    return { other, wereFriends: friends.includes(other), refused: refuseAllFrom(name, other) };
  };

  return {
    ...users,
    ...logins,
    ...adminOperations(accounts, commit, features),
    ...deckOperations(features, accounts),
    ...appealOperations(features, accounts),
    ...practice,
    ...dailyOperations(features, accounts, practice),
    ...assignmentOperations(features),
    ...draws,
    ...results,
    ...roomOperations(features, results),
    ...ratings,
    ...later,
    ...transferOperations(features, accounts),
    ...classOperations(features, accounts),
    ...pupilOperations(features, accounts, commit),
    ...roomEntryOperations(features, accounts),
    ...leaving.operations,
    ...registration.operations,
    ...visibilityOperations(features.classes, accounts),

    register(
      name: string,
      passwordHash: string,
      application: Application = { registration: 'open', now: 0 },
    ): void {
      registration.admit(name, application, () => {
        users.register(name, passwordHash);
        // An admin may have cut an earlier user of this name from users.json.
        features.forgetUser(name);
      });
    },

    *deleteUser(typed: string): Work<Deletion> {
      const pupils = yield* leaving.deleteClassesTaughtAloneBy(typed);
      return { ...(yield* deleteUser(() => typed)), pupils };
    },

    deleteAccount: (credentials: Credentials) =>
      deleteUser(() => {
        logins.confirm(credentials);
        leaving.checkMayDeleteOwnAccount(credentials.name);
        return credentials.name;
      }),

    addFriend(name: string, typed: string): string {
      const friend = users.addFriend(name, typed);
      features.inboxes.announceFriend(friend, name);
      return friend;
    },

    removeFriend: (name: string, typed: string) => separate(name, () => users.removeFriend(name, typed)),

    block: (name: string, typed: string) => separate(name, () => users.block(name, typed)),
  };
}
