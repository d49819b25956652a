import { excerpt } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Account, Change, User } from './user.js';

export function unknownUser(name: string): QuizzleError {
  return new QuizzleError('unknown-user', 'nobody-named', { name: excerpt(name) });
}

/** Where the operations look accounts up, whichever store holds them. */
export abstract class Accounts {
  abstract find(name: string): Account | undefined;

  /** Leaves out those who are not registered. */
  findAll(names: readonly string[]): Account[] {
    return names.flatMap((name) => this.find(name) ?? []);
  }

  known(name: string): Account {
    const account = this.find(name);
    if (!account) throw unknownUser(name);
    return account;
  }

  /** What a change makes of each user whom it touches. One who is deleted has no record. */
  usersAfter(change: Change): [name: string, user: User | undefined][] {
    const changed = (name: string, fields: (user: User) => Partial<User>): [string, User] => {
      const { user } = this.known(name);
      return [user.name, { ...user, ...fields(user) }];
    };
    const linked = (name: string, other: string, areFriends: boolean) => {
      const friend = this.known(other).user.name;
      return changed(name, ({ friends }) => {
        const at = friends.indexOf(friend);
        const others = at < 0 ? friends : friends.toSpliced(at, 1);
        return { friends: areFriends ? others.concat(friend) : others };
      });
    };
    switch (change.kind) {
      case 'register': {
        const { name, passwordHash } = change;
        if (this.find(name)) throw new Error(`there are two users named "${excerpt(name)}".`);
        return [[name, { name, score: 0, friends: [], passwordHash, tokens: [] }]];
      }
      case 'update':
        return [changed(change.name, () => change.fields)];
      case 'delete': {
        const { user, friends } = this.known(change.name);
        return [
          ...friends.map((friend) => linked(friend.user.name, user.name, false)),
          [user.name, undefined],
        ];
      }
      case 'befriend':
      case 'unfriend': {
        const [one, other] = change.names;
        const areFriends = change.kind === 'befriend';
        return [linked(one, other, areFriends), linked(other, one, areFriends)];
      }
      case 'result':
        return change.points.map(([name, points]) =>
          changed(name, ({ score }) => ({ score: score + points })),
        );
    }
  }
}
