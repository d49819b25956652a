import { MAX_REQUEST_BYTES } from '../protocol/frame.js';

/** Leaves room for a request's other fields. */
const MAX_BATCH_BYTES = MAX_REQUEST_BYTES - 2048;
const ASCII = /^[ -~]*$/;

/** Cuts a list into runs that each fit in one request. There is always at least one. */
export function batchesOf<Item>(items: readonly Item[], maxItems = Number.POSITIVE_INFINITY): Item[][] {
  let batch: Item[] = [];
  const batches = [batch];
  let bytes = 0;
  for (const item of items) {
    const json = JSON.stringify(item);
    const size = json.length * (ASCII.test(json) ? 1 : 3) + 1;
    if (batch.length > 0 && (bytes + size > MAX_BATCH_BYTES || batch.length === maxItems)) {
      batch = [];
      batches.push(batch);
      bytes = 0;
    }
    batch.push(item);
    bytes += size;
  }
  return batches;
}
