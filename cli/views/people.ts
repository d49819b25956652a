import { counted, printable } from '../../src/base/text.js';
import type { Reply } from '../../src/index.js';
import {
  DAILY_POINTS,
  ESTABLISHED_RIVALS,
  type HeadToHead,
  type RatingChange,
  type Standings,
  type StandingsBy,
} from '../../src/protocol/ratings.js';
import { bold, dim, green } from '../style.js';
import { columns } from './format.js';

type Friend = Reply<'friends'>['friends'][number] & { record?: HeadToHead };

export const LIMITED_NOTE = `This duel counts for nothing: one of you reached the day's limit of ${DAILY_POINTS} points from the other.`;

export function friendsView({ friends }: { friends: Friend[] }, addCommand: string): string {
  if (friends.length === 0) return `No friends yet. Add one with \`${addCommand}\`.`;
  return friends
    .toSorted((a, b) => Number(b.online) - Number(a.online))
    .map(({ name, online, record }) => {
      const row = `${online ? green('● online ') : dim('○ offline')}  ${printable(name)}`;
      return record ? `${row}  ${dim(recordView(record))}` : row;
    })
    .join('\n');
}

function recordView({ won, lost, drawn }: HeadToHead): string {
  return `you won ${won}, lost ${lost}${drawn > 0 ? `, drew ${drawn}` : ''}`;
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

export function standingsView(
  { ranking, you, players = 0 }: Standings,
  by: StandingsBy,
  me: string | undefined,
): string {
  const byRating = by === 'rating';
  let rank = 0;
  const rows = ranking.map((each, index) => {
    if (each[by] !== ranking[index - 1]?.[by]) rank = index + 1;
    const row = `${columns([rank, each[by]], [3, 8])}${byRating && each.provisional ? '?' : ' '} ${printable(each.name)}`;
    return each.name === me ? bold(`${row} (you)`) : row;
  });
  const heading = `  #  ${byRating ? 'Rating' : '  Week'}  Player`;
  const lines = [dim(rows.length > 0 ? heading : 'Nobody is in this table yet.'), ...rows];
  const untilEstablished = `until ${ESTABLISHED_RIVALS} different rivals have been met in rated duels`;
  if (byRating && ranking.some(({ provisional }) => provisional))
    lines.push(dim(`\n? is provisional, ${untilEstablished}.`));
  if (you?.place) {
    const standing = byRating ? `a rating of ${you.rating}` : `${counted(you.week, 'point')} this week`;
    lines.push(`\nYou are number ${bold(String(you.place))} of ${players}, with ${standing}.`);
  } else if (you && byRating)
    lines.push(`\nYour rating of ${you.rating} is provisional, ${untilEstablished}.`);
  else if (you) lines.push('\nYou have played no rated duel this week.');
  if (!byRating) lines.push(dim('A new week begins on Monday at 00:00 UTC.'));
  return lines.join('\n');
}

/** It is empty if the match moved no rating. */
export function ratingView({ rating, ratingChange = 0, provisional, capped }: Partial<RatingChange>): string {
  if (rating === undefined) return '';
  const change = `${ratingChange < 0 ? '' : '+'}${ratingChange}${provisional ? ', provisional' : ''}`;
  const why = capped ? dim('\nIt takes a more experienced rival to lift it higher.') : '';
  return ` Your rating is ${bold(String(rating))} (${change}).${why}`;
}

export function friendAddedView(name: string): string {
  return `${bold(printable(name))} added you as a friend. ${dim(`If that is unwelcome: block ${printable(name)}`)}`;
}
