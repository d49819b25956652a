import type { RatingChange } from '../../protocol/ratings.js';
import { QUIZ_MODE } from '../../protocol/rooms.js';
import { type MatchResult, type ParticipantResult, userOf } from '../results/result.js';
import { dayOf, isProvisional, newRating, type PlayerRating, type Ratings, weekOf } from './ratings.js';
import { isAtLimit, newRivalry, type Rivalries } from './rivalries.js';
import { afterDuel, entering, type Skill } from './skill.js';

type Two<Each> = [Each, Each];

/**
 * Takes a result into its two users' rivalry, ratings and points of the week. Returns it with the changes of their
 * ratings or, if `hasLimits` and they had reached the day's limit, as one that counts for nothing.
 */
export function rateResult(
  { ratings, rivalries }: { ratings: Ratings; rivalries: Rivalries },
  result: MatchResult,
  hasLimits: boolean,
): MatchResult {
  const { mode, rated, limited, reason, endedAt, participants } = result;
  if (mode === QUIZ_MODE || limited || participants.length !== 2) return result;
  const seats = participants as Two<ParticipantResult>;
  const [first, second] = seats.map(userOf);
  if (first === undefined || second === undefined) return result;
  const isDecided = reason !== 'interrupted';
  const [day, week] = [dayOf(endedAt), weekOf(endedAt)];
  const rivalry = rivalries.of(first, [second])[0] ?? newRivalry(endedAt);
  // A challenge for later keeps the terms of its first turn, or a challenger could void a bad one by reaching the limit.
  const isLive = seats.every(({ kind }) => kind !== 'earlier');
  if (rated && hasLimits && isLive && isAtLimit(rivalry, day))
    return { ...result, rated: false, limited: true };
  if (!rated && !isDecided) return result;

  const won = seats.map(({ outcome }) => Number(isDecided && outcome === 'won')) as Two<number>;
  const taken: Two<number> = rivalry.day === day ? rivalry.taken : [0, 0];
  rivalries.save(first, second, {
    wins: [rivalry.wins[0] + won[0], rivalry.wins[1] + won[1]],
    draws: rivalry.draws + Number(isDecided && won[0] === won[1]),
    hasRated: rivalry.hasRated || (rated && isDecided),
    day: rated ? day : rivalry.day,
    taken: rated ? [taken[0] + seats[0].points, taken[1] + seats[1].points] : rivalry.taken,
    since: rivalry.since,
  });
  if (!rated) return result;

  const users: Two<string> = [first, second];
  const before = ratings.of(users).map((rating) => rating ?? newRating(endedAt)) as Two<PlayerRating>;
  const skills = before.map(({ skill }) => entering(skill, day, !rivalry.hasRated)) as Two<Skill>;
  const rate = (own: 0 | 1, rival: 0 | 1): ParticipantResult => {
    const old = before[own];
    const moved = isDecided
      ? afterDuel(skills[own], skills[rival], (1 + won[own] - won[rival]) / 2)
      : undefined;
    const weekPoints = (old.week === week ? old.weekPoints : 0) + seats[own].points;
    ratings.save(users[own], { ...old, skill: moved?.skill ?? old.skill, week, weekPoints });
    return Object.assign({}, seats[own], {
      rating: moved && changeOf(old.skill, moved.skill, moved.isCapped),
    });
  };
  return { ...result, participants: [rate(0, 1), rate(1, 0)] };
}

function changeOf(before: Skill, after: Skill, isCapped: boolean): RatingChange {
  const rating = Math.round(after.rating);
  return {
    rating,
    ratingChange: rating - Math.round(before.rating),
    provisional: isProvisional(after) || undefined,
    capped: isCapped || undefined,
  };
}
