/** Like `Math.random`. For play only: secrets come from `node:crypto`. */
export type Random = () => number;

/** The same numbers for the same seed, which is itself one of a `Random`'s. This is Mulberry32. */
export function seeded(seed: number): Random {
  let state = (seed * 2 ** 32) | 0;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** A fresh `Random` for each step of a game, whose state then need not hold one. */
export function seededAt(seed: number, step: number): Random {
  return seeded((seed + step * 0.618_033_988_749_895) % 1);
}

/** Fisher-Yates over a sparse copy, so drawing 7 of 50,000 costs 7 steps. */
export function* shuffled<T>(items: readonly T[], random: Random): Generator<T, undefined> {
  const moved = new Map<number, number>();
  for (let next = 0; next < items.length; next++) {
    const pick = next + Math.floor(random() * (items.length - next));
    yield items[moved.get(pick) ?? pick] as T;
    moved.set(pick, moved.get(next) ?? next);
  }
}
