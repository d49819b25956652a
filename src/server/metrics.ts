export type Counts = Map<string, number>;

export function countIn(counts: Counts, key: string): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

const LATENESS_BOUNDS_MS = [1, 2, 3, 5, 7, 10, 20, 50, 100, Number.POSITIVE_INFINITY];

/** How long after their time the ticks of real-time games were done. */
export class Lateness {
  readonly #counts = LATENESS_BOUNDS_MS.map(() => 0);
  #totalMs = 0;

  readonly add = (ms: number): void => {
    const bucket = LATENESS_BOUNDS_MS.findIndex((bound) => ms <= bound);
    this.#counts[bucket] = (this.#counts[bucket] as number) + 1;
    this.#totalMs += Math.max(0, ms);
  };

  get samples(): string[] {
    let count = 0;
    const buckets = LATENESS_BOUNDS_MS.map((bound, bucket) => {
      count += this.#counts[bucket] as number;
      return `_bucket{le="${Number.isFinite(bound) ? bound / 1000 : '+Inf'}"} ${count}`;
    });
    return [...buckets, `_sum ${this.#totalMs / 1000}`, `_count ${count}`];
  }
}

export interface Readings {
  users: number | undefined;
  connections: number;
  online: number;
  matches: { running: number; started: number };
  rooms: number;
  lateness: Lateness;
  workerRestarts: number;
  /** By name, and by code. Both come from the protocol's tables, so they need no escaping. */
  requests: Counts;
  errors: Counts;
}

/** In Prometheus's text format. No `users` means that the store cannot write. */
export function formatMetrics({
  users,
  connections,
  online,
  matches,
  rooms,
  lateness,
  workerRestarts,
  requests,
  errors,
}: Readings): string {
  const { user, system } = process.cpuUsage();
  const labelled = (label: string, counts: Counts) =>
    Array.from(counts, ([key, count]) => `{${label}="${key}"} ${count}`);
  const metrics: [name: string, help: string, value: number | string[], type?: string][] = [
    ['wordquizzle_storage_writable', 'Whether changes can be stored.', Number(users !== undefined)],
    ['wordquizzle_users', 'Registered users.', users ?? []],
    ['wordquizzle_connections', 'Open connections.', connections],
    ['wordquizzle_players_online', 'Users who are online.', online],
    ['wordquizzle_matches_running', 'Matches being played.', matches.running],
    ['wordquizzle_matches_total', 'Matches started.', matches.started],
    ['wordquizzle_rooms', 'Rooms that are open.', rooms],
    [
      'wordquizzle_tick_lateness_seconds',
      'How late the ticks of real-time games were.',
      lateness.samples,
      'histogram',
    ],
    ['wordquizzle_requests_total', 'Requests that were well formed.', labelled('request', requests)],
    ['wordquizzle_errors_total', 'Requests that were refused or failed.', labelled('code', errors)],
    ['wordquizzle_worker_restarts_total', 'Workers replaced after a crash.', workerRestarts],
    [
      'wordquizzle_event_loop_busy_seconds_total',
      'Time that the event loop spent working.',
      performance.eventLoopUtilization().active / 1000,
    ],
    ['process_cpu_seconds_total', 'CPU time of all threads.', (user + system) / 1e6],
    ['process_resident_memory_bytes', 'Resident memory.', process.memoryUsage.rss()],
  ];
  return metrics
    .flatMap(([name, help, value, type = name.endsWith('_total') ? 'counter' : 'gauge']) => [
      `# HELP ${name} ${help}\n# TYPE ${name} ${type}\n`,
      ...(typeof value === 'number' ? [` ${value}`] : value).map((sample) => `${name}${sample}\n`),
    ])
    .join('');
}
