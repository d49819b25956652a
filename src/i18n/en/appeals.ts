/** "I was right", and the lists of appeals for players and for a deck's owner. */
export const appeals = {
  'appeal.raise': 'I was right',
  'appeal.about': 'I was right about {word}',
  'appeal.sent': 'Whoever looks after {deck} will see your answer.',
  'appeal.after-match': 'Your answer will be sent when the game is over.',
  'appeal.accepted': 'Your answer has been accepted.',

  'appeals.badge': '{count, plural, one {# appeal is waiting} other {# appeals are waiting}}',
  'appeals.open': 'Answers that players say are right',
  'appeals.accepted': 'Answers that you accepted',
  'appeals.from': '{deck} · from {names}',
  'appeals.guest': '{name} (guest)',
  'appeals.accept-answer': 'Accept {answer}',
  'appeals.reject-answer': 'Reject {answer}',
  'appeals.reject': 'Reject',
  'appeals.yours': 'Your appeals',
  'appeals.status': '{status, select, waiting {Waiting} accepted {Accepted} other {Rejected}}',
} as const;
