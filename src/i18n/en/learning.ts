/** The Practice and Progress tabs. */
export const learning = {
  'practice.more': 'Practise more',
  'practice.stop': 'Stop',
  'practice.title': 'Words come back just before you forget them',
  'practice.nothing-due': 'Nothing is due, and you have met every word here. Try another deck or level.',
  'practice.any-deck': 'Whatever is due',

  'progress.seen': 'Words met',
  'progress.known': 'Known',
  'progress.due': 'Due now',
  'progress.days': 'Right answers by day',
  'progress.weakest': 'Weakest words',
  'progress.none-missed': 'You have missed none.',
  'progress.no-days': 'Play or practise, and your days show here.',
  'progress.day': '{share, number, percent} of {answered} right on {date}',
  'progress.percent': '{share, number, percent}',
} as const;
