/** The daily challenge, the streak, and what is waiting today. */
export const daily = {
  'daily.title': 'Daily challenge',
  'daily.rules': 'The same words for everyone today, and one try. Right +2, wrong -1.',
  'daily.later': 'Go on later',
  'daily.table': 'You and your friends',
  'daily.share': 'WordQuizzle {deck} {date} {squares} {points, plural, one {# point} other {# points}}',
  'daily.share-title': 'Paste it into a chat',
  'daily.copy': 'Copy',
  'daily.copied': 'Your result is copied.',
  'daily.next':
    '{hours, plural, =0 {The next words are ready.} one {New words within an hour.} other {New words in # hours.}}',
  'daily.other-deck': 'Another deck',

  'today.title': 'Today',
  'today.daily':
    '{status, select, waiting {The daily challenge on {deck} is waiting.} started {Your daily challenge on {deck} is unfinished.} other {Daily challenge on {deck}: {points, plural, one {# point} other {# points}}.}}',
  'today.open': '{status, select, waiting {Take it} started {Go on} other {See the table}}',
  'today.due': '{due, plural, one {# word is} other {# words are}} due.',
  'today.practise': 'Practise',
  'today.challenges': '{count, plural, one {A challenge from {name} is} other {# challenges are}} waiting.',

  streak: 'Your streak is {streak, plural, one {# day} other {# days}}.',
  'streak.at-risk': 'Your streak is {streak, plural, one {# day} other {# days}}. Play today to keep it.',
} as const;
