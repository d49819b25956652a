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

/** Records in a map. A stamp is the number of the record's latest write. */
export function memoryRecords() {
  const [values, stamps] = [new Map(), new Map()];
  let writes = 0;
  return {
    values,
    get: (key) => values.get(key),
    getAll: (keys) => keys.map((key) => values.get(key)),
    stampOf: (key) => String(stamps.get(key)),
    set(key, value) {
      stamps.set(key, ++writes);
      if (value === undefined) values.delete(key);
      else values.set(key, value);
    },
  };
}
