/** The games' captions, and their boards in words. The terminal shows the captions too. */
export const games = {
  'mode-summary': `{mode, select,
    duel {Translate the same words against the clock.}
    connect4 {Translate a column's word to drop your disc there.}
    snake {Race to the food that bears the translation.}
    tanks {Right answers earn ammunition. The last tank wins.}
    quiz {Everyone gets the same word at once.}
    other {}}`,
  you: 'You',
  'you-are-out': 'You are out',
  'starting-in': 'Starting in {seconds}…',
  'piece-place': `{name}: column {column}, row {row}, {piece, select, snake {heading} other {facing}} {heading, select,
    up {up} down {down} left {left} other {right}}.`,

  'connect4.your-turn': 'Your turn',
  'connect4.their-turn': "{name}'s turn",
  'connect4.won': 'Four in a row!',
  'connect4.full': 'The board is full',
  'connect4.to-move': 'to move',
  'connect4.timed-out': '{name} ran out of time',
  'connect4.missed': '{name} missed {word}',
  'connect4.played': '{name} played column {column}',
  'connect4.knew': '{name} knew {word} and played column {column}',
  'connect4.help': 'Pick a column and translate its word. A miss loses the turn.',
  'connect4.help-classic': 'Pick a column. Four in a row wins.',
  'connect4.column': 'Column {column}',
  'connect4.column-word': 'Column {column}: {word}',
  // `discs` lists the players' names.
  'connect4.stack': 'Column {column}: {count, plural, =0 {empty} other {from the bottom {discs}}}.',
  'connect4.stack-word':
    'Column {column} ({word}): {count, plural, =0 {empty} other {from the bottom {discs}}}.',

  // The word to translate is shown after each of these three, and after 'tanks.task'.
  'snake.task': 'Eat the translation of',
  'snake.out-word': 'You are out. The word is',
  'snake.ready-word': 'Get ready. The word is',
  'snake.task-classic': 'Eat, and do not crash',
  'snake.ready': 'Get ready',
  'snake.standing':
    '{points, plural, one {# point} other {# points}}{lives, plural, =0 {} other { {hearts}}}',
  'snake.away': '{points, plural, one {# point} other {# points}}, away',
  'snake.crashed': '{name} crashed',
  'snake.ate': '{name} got it: {word} is {text}',
  'snake.missed': '{name} ate {text}, which is not {word}',
  'snake.yes': 'Yes!',
  'snake.no': 'No!',
  'snake.help':
    'Arrows or WASD steer. Right food +2, wrong food -1. A crash costs a life. The last snake wins, or the most points when time is up.',
  'snake.help-classic':
    'Arrows or WASD steer. Food +1. A crash costs a life. The last snake wins, or the most points when time is up.',
  'snake.touch-help':
    'Swipe to steer. Right food +2, wrong food -1. The last snake wins, or the most points when time is up.',
  'snake.touch-help-classic':
    'Swipe to steer. Food +1. The last snake wins, or the most points when time is up.',
  'snake.food': 'Food “{text}”: column {column}, row {row}.',
  'snake.food-classic': 'Food: column {column}, row {row}.',

  'tanks.task': '{shells, plural, one {# shell} other {# shells}}. For {reward} more, translate',
  'tanks.task-classic': 'The last tank wins',
  'tanks.hits': '{hits, plural, one {# hit} other {# hits}}',
  'tanks.hits-shells':
    '{hits, plural, one {# hit} other {# hits}}, {shells, plural, one {# shell} other {# shells}}',
  'tanks.eliminated': '{name} eliminated {victim}',
  'tanks.help': 'Arrows turn and drive. Type and Enter to answer. Space fires when nothing is typed.',
  'tanks.help-classic': 'Arrows or WASD turn and drive. Space fires.',
  'tanks.touch-help': 'Swipe or tap the arrows to drive. Right answers earn shells. The last tank wins.',
  'tanks.touch-help-classic': 'Swipe or tap the arrows to drive, and tap Fire.',
} as const;
