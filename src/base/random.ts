/** Like `Math.random`. For play only: secrets come from `node:crypto`. */
export type Random = () => number;

/** For a draw of which one part must not give away the rest, as it would by way of a seed. */
export const unpredictable: Random = () =>
  (crypto.getRandomValues(new Uint32Array(1))[0] as number) / 2 ** 32;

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

/** The numbers below `length` in a random order: Fisher-Yates over a sparse list, so 7 of 50,000 cost 7 steps. */
export class Shuffle {
  readonly #length: number;
  readonly #random: Random;
  readonly #moved: (number | undefined)[] = [];
  #taken = 0;

  constructor(length: number, random: Random) {
    this.#length = length;
    this.#random = random;
  }

  get left(): number {
    return this.#length - this.#taken;
  }

  next(): number {
    const pick = this.#taken + Math.floor(this.#random() * this.left);
    const picked = this.#moved[pick] ?? pick;
    this.#moved[pick] = this.#moved[this.#taken] ?? this.#taken;
    this.#taken++;
    return picked;
  }
}

export function* shuffled<T>(items: readonly T[], random: Random): Generator<T, undefined> {
  for (const order = new Shuffle(items.length, random); order.left > 0; ) yield items[order.next()] as T;
}
