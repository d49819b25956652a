import { MAX_REQUEST_BYTES } from '../protocol/frame.js';

/** Room for a request's other fields. */
const SPARE_BYTES = 1024;
const ASCII = /^[ -~]*$/;

/** Cuts a list into runs that each fit in one request. There is always at least one. */
export function batchesOf<Item>(
  items: readonly Item[],
  maxItems = Number.POSITIVE_INFINITY,
  frameBytes = MAX_REQUEST_BYTES,
): Item[][] {
  let batch: Item[] = [];
  const batches = [batch];
  let bytes = 0;
  for (const item of items) {
    const json = JSON.stringify(item);
    const size = json.length * (ASCII.test(json) ? 1 : 3) + 1;
    if (batch.length > 0 && (bytes + size > frameBytes - SPARE_BYTES || batch.length === maxItems)) {
      batch = [];
      batches.push(batch);
      bytes = 0;
    }
    batch.push(item);
    bytes += size;
  }
  return batches;
}
