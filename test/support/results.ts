/** A finished duel as the store takes it. Each of `seats` needs an `account`, and may set any other field. */
export function duelResult(match, seats, fields = {}) {
  const participants = seats.map((seat) => ({
    ...{
      nickname: seat.account,
      kind: 'user',
      outcome: 'draw',
      points: 0,
      right: 0,
      wrong: 0,
      unanswered: 0,
    },
    ...{ score: 0, hasResigned: false, attempts: [], unreached: [], ...seat },
  }));
  const words = new Set(participants.flatMap(({ attempts }) => attempts.map(({ word }) => word)));
  const cards = Array.from(words, (word) => ({ word, answers: ['yes'] }));
  return {
    ...{
      match,
      mode: 'duel',
      deck: 'deck',
      rated: true,
      origin: { kind: 'challenge' },
      endedAt: 0,
      reason: 'finished',
    },
    ...{ participants, cards, ...fields },
  };
}
