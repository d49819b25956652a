/** Like `Math.random`. For play only: secrets come from `node:crypto`. */
export type Random = () => number;

/** Fisher-Yates over a sparse copy, so drawing 7 of 50,000 costs 7 steps. */
export function* shuffled<T>(items: readonly T[], random: Random): Generator<T, undefined> {
  const moved = new Map<number, number>();
  for (let next = 0; next < items.length; next++) {
    const pick = next + Math.floor(random() * (items.length - next));
    yield items[moved.get(pick) ?? pick] as T;
    moved.set(pick, moved.get(next) ?? next);
  }
}
