export interface StoreAddress {
  /** `redis://` or `rediss://`, with any password. */
  store: string;
  /** For a hosted store that does not show its settings. */
  assumeDurable?: boolean;
  /** How long a node may be silent before the others take it for dead. Every node must have the same. */
  leaseMs?: number;
}
