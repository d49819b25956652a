/** Ratings, the tables beside the ranking by score, and the day's limit on points. */
export const ratings = {
  'rating.new':
    'Your rating is {rating} ({change, number, ::sign-always}{provisional, select, true {, provisional} other {}}).',
  'rating.capped': 'It takes a more experienced rival to lift it higher.',
  'rating.limited':
    "This duel counts for nothing: one of you reached the day's limit of {points} points from the other.",

  'ranking.order': 'Order of the ranking',
  'ranking.by': '{by, select, rating {Rating} week {Week} other {Score}}',
  'ranking.provisional': '? is provisional, until {rivals} different rivals have been met in rated duels.',
  'ranking.you-rated': 'You are number {place} of {players}, with a rating of {rating}.',
  'ranking.you-provisional':
    'Your rating of {rating} is provisional, until you have met {rivals} different rivals in rated duels.',
  'ranking.you-idle': 'You have played no rated duel this week.',
  'ranking.week-begins': 'A new week begins on Monday at 00:00 UTC.',

  'friends.record': 'You won {won}, lost {lost}{drawn, plural, =0 {} other {, drew #}}',
} as const;
