const DEFAULT_LEASE_MS = 5000;

/** The times that follow from the length of a node's lease. */
export function leaseTiming(leaseMs = DEFAULT_LEASE_MS) {
  if (!Number.isSafeInteger(leaseMs) || leaseMs < 100)
    throw new Error('A lease must last a whole number of milliseconds, 100 or more.');
  return {
    /** A node that has sent no heartbeat for this long is taken for dead. */
    leaseMs,
    heartbeatMs: leaseMs / 10,
    /** A longer gap between a node's own heartbeats may be the store's fault, so the others' silence proves nothing. */
    steadyGapMs: leaseMs * 0.4,
    /** A node gives up on a store that hangs before its lease can run out unnoticed. */
    silenceMs: leaseMs * 0.8,
  };
}

export type LeaseTiming = ReturnType<typeof leaseTiming>;
