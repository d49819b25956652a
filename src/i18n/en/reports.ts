/** Reports, replays and the history. */
export const reports = {
  'report.open': 'Report',
  'report.won': 'You won!',
  'report.lost': 'You lost',
  'report.draw': 'A draw',
  'report.interrupted': 'Interrupted',
  'report.other-won': '{name} won!',
  'report.place': 'Place {place} of {of}',
  'report.reason': `{reason, select,
    finished {It was played to the end.}
    time {Time ran out.}
    resigned {A player resigned.}
    interrupted {The server stopped before the end.}
    stopped {The host ended it.}
    abandoned {A player lost their connection and did not return.}
    forfeited {A player let too many turns run out.}
    other {}}`,
  'report.their-turn-done': 'Their turn is done',
  'report.turn-done': 'Your turn is done',
  'report.rematch': 'Rematch',
  'report.back-to-room': 'Back to the room',
  'report.friend-has-days': '{name} has {days, plural, one {# day} other {# days}} to play the same words.',
  'report.words': 'The words',
  'report.answers': '{right} right · {wrong} wrong · {unanswered} unanswered',
  'report.winner': 'Winner',
  'report.left': 'Left early',
  'report.score': 'Your score after this match is {score}.',
  'report.unrated-guest':
    'This match moved no score. With an account, duels with friends count and missed words come back.',
  'report.unrated': 'This match moved no score.',

  'replay.open': 'Replay',
  'replay.title': 'Replay of {title}',
  'replay.again': 'Play again',
  'replay.play': 'Play',
  'replay.position': 'Position',
  'replay.seconds': '{seconds, plural, one {# second} other {# seconds}}',
  'replay.speed': 'Speed {speed}×',
  'replay.close': 'Close the replay',

  'history.title': 'Matches',
  'history.none': 'You have finished none yet.',
  'history.waits-for-you': 'A challenge on {deck} waits for you.',
  'history.waits-for': 'A challenge on {deck} waits for {name}.',
  'history.place': '{place} of {of}',
  'history.outcome': '{outcome, select, won {won} lost {lost} draw {draw} other {interrupted}}',
} as const;
