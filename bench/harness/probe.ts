// Preloaded into every thread of a server, so that all are measured the same way on any platform.
import { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { BroadcastChannel, isMainThread } from 'node:worker_threads';

export type Reading = keyof typeof readings;

/** For the other threads to collect theirs, and for freed pages to go back to the system. */
const COLLECTION_MS = 500;

const threads = new BroadcastChannel('collect garbage');
threads.onmessage = collectGarbage;
threads.unref();

const readings = {
  cpuSeconds() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
  },
  residentBytes: () => process.memoryUsage.rss(),
  async collectedResidentBytes() {
    threads.postMessage(null);
    await collectGarbage();
    await sleep(COLLECTION_MS);
    return process.memoryUsage.rss();
  },
};

/** Unlike `gc()`, this also shrinks the young generation, whose size says nothing about what is held. */
async function collectGarbage(): Promise<void> {
  const { Session } = await import('node:inspector/promises');
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  // Disconnecting from inside the inspector's own callback can hang the thread.
  setImmediate(() => session.disconnect());
}

// A server's own child processes inherit the probe, but not the pipe.
if (isMainThread && String(process.ppid) === process.env.BENCHMARK_PID) {
  // A plain pipe, because Colyseus starts reporting to PM2 when it finds an IPC channel.
  const pipe = new Socket({ fd: 3 }).unref();
  pipe.on('data', async (reading) => pipe.write(String(await readings[String(reading) as Reading]())));
  pipe.on('end', () => process.exit(1));
}
