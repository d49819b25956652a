/** Texts that several screens share, and the frame around them. */
export const common = {
  'action.show-more': 'Show more',
  'action.pause': 'Pause',
  'action.resume': 'Resume',
  'action.block': 'Block',
  'action.delete': 'Delete',
  'action.cancel': 'Cancel',
  'action.next': 'Next',
  'action.add': 'Add',
  'action.share': 'Share',
  'action.accept': 'Accept',
  'action.start': 'Start',
  'action.done': 'Done',

  'app.title': '{screen} · WordQuizzle',
  'app.logo': '{tiles} Quizzle',
  'app.logo-tiles': 'Word',
  'app.reconnecting': 'The connection was lost. Trying again…',
  'app.replaced': 'You are playing somewhere else',
  'app.take-over': 'Play here',
  'app.load-failed': 'The game could not be loaded. Reload the page to try again.',
  'app.connecting': 'Connecting',

  'tab.play': 'Play',
  'tab.practice': 'Practice',
  'tab.progress': 'Progress',
  'tab.decks': 'Decks',
  'tab.rooms': 'Rooms',
  'tab.account': 'Account',

  'notice.called-off': 'The match is off. {why}',
  'notice.invitation-expired': 'The invitation ran out.',
  'notice.invitation-withdrawn': 'The invitation is off: {why}',
  'notice.friend-added': '{name} added you as a friend.',

  'game.classic': 'Classic {title}',

  'deck.size': '{count, plural, one {# word} other {# words}}',
  'deck.direction': '{from} to {to}',

  'seconds.short': '{seconds} s',

  quoted: '“{text}”',

  accuracy: '{right} of {asked} right',

  points: '{points, plural, one {# point} other {# points}}',

  players: '{count, plural, one {# player} other {# players}}',

  'question.number': 'Word {number} of {words}',
  'question.answer-box': 'Your answer',
  'question.language': 'In {language}…',
  'question.answer': 'Answer',
  'question.skip': 'Skip',

  'verdict.title': '{verdict, select, right {✓ Right} wrong {✗ Wrong} other {No answer}}',
  'verdict.spelling': '{word}: {answer} (mind the spelling)',
  'verdict.differences': '{typed} → {answer}',
  'verdict.pair': '{word}: {answer}',
  'verdict.spoken': '{verdict, select, right {right} wrong {wrong} other {skipped}}',

  'settings.rules': 'Rules',
  'settings.classic': 'Classic, without words',
  'settings.automatic': 'Auto',
  'settings.seconds-turn': 'Seconds a turn',
  'settings.seconds': 'Seconds',
  'settings.map': 'A map of your own, if you like',
  'settings.deck': 'Deck',
  'settings.own-deck': '{deck} ({direction})',
  'settings.strict': 'Strict',
  'settings.strict-about': 'Strict: articles, accents and spelling count',
  'deck.reversed': '{deck}, reversed',
  'settings.level': 'Level',
  'settings.any-level': 'Any',
  'settings.difficulty': 'Bot',
  'settings.difficulty-easy': 'Easy',
  'settings.difficulty-medium': 'Medium',
  'settings.difficulty-hard': 'Hard',
  'settings.words': 'Words',
  'settings.seconds-word': 'Seconds a word',

  'missed.title': 'Words you missed',
  'missed.typed': 'You wrote “{typed}”',
} as const;
