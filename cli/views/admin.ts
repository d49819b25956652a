import { printable } from '../../src/base/text.js';
import type { Reply } from '../../src/index.js';
import { bold, dim, red } from '../style.js';
import { columns, list } from './format.js';

export function usersView(users: Reply<'users'>['users']): string {
  const rows = users.map(
    ({ name, score, friends, banned }) =>
      `${columns([score, friends], [7, 9])}  ${printable(name)}${banned ? red(' (banned)') : ''}`,
  );
  return [dim('  Score  Friends  Name'), ...rows].join('\n');
}

export function userView({
  name,
  score,
  online,
  banned,
  friends,
  blocked,
  logins,
  decks,
  matches,
}: Reply<'user'>): string {
  const status = banned ? red('banned') : online ? 'online' : 'offline';
  const facts = {
    Status: status,
    Score: score,
    Matches: matches,
    Logins: logins,
    Friends: list(friends),
    Blocked: list(blocked),
    Decks: list(decks),
  };
  return [
    bold(printable(name)),
    ...Object.entries(facts).map(
      ([label, value]) => `  ${label.padEnd(9)}${value === '' ? dim('none') : value}`,
    ),
  ].join('\n');
}
