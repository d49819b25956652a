import glicko2 from 'glicko2-lite';

/** A player's Glicko-2 state, and the experience behind it. */
export interface Skill {
  rating: number;
  deviation: number;
  volatility: number;
  /** How many different users they have met in rated duels. */
  rivals: number;
  /** On how many different days they have played one. */
  days: number;
  /** The last of those days, counted from 1970. */
  lastDay: number;
}

export const NEW_SKILL: Skill = {
  rating: 1500,
  deviation: 350,
  volatility: 0.06,
  rivals: 0,
  days: 0,
  lastDay: 0,
};

/** Rating points to one unit of Glicko-2's own scale, on which volatility is measured. */
const SCALE = 173.7178;
const LOWEST_CEILING = 1650;
const CEILING_STEP = 25;
/** So many rivals count on a player's first day, and one more on each further day. */
const FIRST_DAY_RIVALS = 5;

/** The skill with which a player enters a duel: the duel is counted, and idle days have made the rating less certain. */
export function entering(skill: Skill, day: number, isNewRival: boolean): Skill {
  const idleDays = Math.max(0, day - skill.lastDay - 1);
  const deviation = Math.sqrt(skill.deviation ** 2 + idleDays * (skill.volatility * SCALE) ** 2);
  return {
    ...skill,
    deviation: Math.min(deviation, NEW_SKILL.deviation),
    rivals: skill.rivals + Number(isNewRival),
    days: skill.days + Number(skill.days === 0 || day > skill.lastDay),
    lastDay: Math.max(day, skill.lastDay),
  };
}

/**
 * The highest rating to which a result against this player can lift anyone. Glicko-2 alone lets new accounts, each
 * worth 1500, feed one player without end. Raising this ceiling takes both many accounts and many days.
 */
function ceilingOf({ rivals, days }: Skill): number {
  return LOWEST_CEILING + CEILING_STEP * Math.min(rivals, FIRST_DAY_RIVALS + days - 1);
}

/** Each duel is a rating period of its own. `result` is 1 for a win, 0.5 for a draw and 0 for a loss. */
export function afterDuel(own: Skill, rival: Skill, result: number): { skill: Skill; isCapped: boolean } {
  const { rating, rd, vol } = glicko2(own.rating, own.deviation, own.volatility, [
    [rival.rating, rival.deviation, result],
  ]);
  const highest = Math.max(own.rating, ceilingOf(rival));
  return {
    skill: {
      ...own,
      rating: rounded(Math.min(rating, highest), 2),
      deviation: rounded(rd, 2),
      volatility: rounded(vol, 6),
    },
    isCapped: rating > highest,
  };
}

/** Keeps the record short, since it is written for every duel. */
function rounded(value: number, digits: number): number {
  return Math.round(value * 10 ** digits) / 10 ** digits;
}
