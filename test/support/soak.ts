/** `npm test` runs a little of each soak test, and `npm run soak` all of it. */
export const soaking = (few, many) => (import.meta.env.MODE === 'soak' ? many : few);

export const SOAK_TIMEOUT_MS = soaking(120_000, 3_600_000);

export const pickWith = (random) => (items) => items[Math.floor(random() * items.length)];

/** Neighbouring seeds would begin with nearly the same random numbers. */
export const spread = (seed) => 1 + (Math.imul(seed, 0x9e3779b1) >>> 2);
