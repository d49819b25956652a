/** Once a player has taken this many points from one rival in a day, their further duels that day count for nothing. */
export const DAILY_POINTS = 100;
/** A rating is provisional until its player has met this many different rivals. */
export const ESTABLISHED_RIVALS = 5;

export const STANDINGS_BY = ['rating', 'week'] as const;
export type StandingsBy = (typeof STANDINGS_BY)[number];

export type StandingsRow = {
  name: string;
  score: number;
  rating: number;
  provisional: boolean;
  week: number;
};

export type Standings = {
  ranking: StandingsRow[];
  /** It has no `place` while you are off the table. */
  you?: StandingsRow & { place?: number };
  players?: number;
};

/** Your matches against one other user. */
export type HeadToHead = { won: number; lost: number; drawn: number };

/** What a duel did to one player's rating. */
export type RatingChange = {
  /** Afterwards. */
  rating: number;
  ratingChange: number;
  provisional?: true;
  /** The gain was cut, because the rival has too little experience to vouch for a higher rating. */
  capped?: true;
};
