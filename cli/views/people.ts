import { counted, printable } from '../../src/base/text.js';
import type { Reply } from '../../src/index.js';
import { bold, dim, green } from '../style.js';
import { columns } from './format.js';

export function friendsView({ friends }: Reply<'friends'>, addCommand: string): string {
  if (friends.length === 0) return `No friends yet. Add one with \`${addCommand}\`.`;
  return friends
    .toSorted((a, b) => Number(b.online) - Number(a.online))
    .map(({ name, online }) =>
      online ? `${green('● online ')}  ${printable(name)}` : `${dim('○ offline')}  ${printable(name)}`,
    )
    .join('\n');
}

export function friendshipView(name: string, areFriends: boolean): string {
  return `You and ${printable(name)} are ${areFriends ? 'now' : 'no longer'} friends.`;
}

export function scoreView({ score }: Reply<'score'>): string {
  return `Your score is ${bold(String(score))}.`;
}

// Names stand last in every table, so that wide scripts cannot push the numbers out of line.
export function rankingView({ ranking, you, players = 0 }: Reply<'ranking'>, me: string | undefined): string {
  let rank = 0;
  const rows = ranking.map(({ name, score }, index) => {
    if (score !== ranking[index - 1]?.score) rank = index + 1;
    const row = `${columns([rank, score], [3, 7])}  ${printable(name)}`;
    return name === me ? bold(`${row} (you)`) : row;
  });
  const place = you
    ? [`\nYou are number ${bold(String(you.place))} of ${players}, with ${counted(you.score, 'point')}.`]
    : [];
  return [dim('  #  Score  Player'), ...rows, ...place].join('\n');
}

export function friendAddedView(name: string): string {
  return `${bold(printable(name))} added you as a friend. ${dim(`If that is unwelcome: block ${printable(name)}`)}`;
}
