/** `npm test` runs a little of each soak test, and `npm run soak` all of it. */
export const soaking = (few, many) => (import.meta.env.MODE === 'soak' ? many : few);

export const SOAK_TIMEOUT_MS = soaking(120_000, 3_600_000);

export const pickWith = (random) => (items) => items[Math.floor(random() * items.length)];
