import { onCommandLine } from '../breadth/commands.js';
import { loadPage } from '../breadth/page.js';
import { overSocket } from '../breadth/sockets.js';
import type { Size, World } from '../breadth/world.js';
import { connectTcp, connectWebSocket } from '../clients/frames.js';
import { serveUsers } from '../harness/product.js';
import { FEW_USERS, MANY_USERS, type Scenario } from '../harness/scenario.js';
import { figure, inMs, whole } from '../report/format.js';

interface Timing {
  feature: string;
  through: string;
  job: keyof Size | undefined;
  ms: number;
}

const SMALL: Size = { users: FEW_USERS, cards: 2000, friends: 100, matches: 100 };
const LARGE: Size = { users: MANY_USERS, cards: 20_000, friends: 1000, matches: 1000 };
/** A single timing is rough, so growth counts only past both of these. */
const TOLERANCE = { factor: 1.5, ms: 5 };

async function timeAll(size: Size, nodeFlags: string[]): Promise<Timing[]> {
  const server = await serveUsers(size.users, nodeFlags);
  const timings: Timing[] = [];
  const world = (through: string): World => ({
    size,
    server,
    async time(feature, job, work) {
      const startedAt = performance.now();
      const result = await work();
      timings.push({ feature, through, job, ms: performance.now() - startedAt });
      return result;
    },
  });
  await loadPage(world('HTTP'));
  await overSocket(world('TCP'), connectTcp, 0);
  await overSocket(world('WebSocket'), connectWebSocket, 2);
  await onCommandLine(world('CLI'), 0);
  return timings;
}

export const breadth: Scenario = {
  title: 'Other features, small and large',
  async run({ nodeFlags }) {
    const small = await timeAll(SMALL, nodeFlags);
    const large = await timeAll(LARGE, nodeFlags);
    const rows = small.map(({ feature, through, job, ms }, at) => {
      const largeMs = large[at]?.ms ?? Number.NaN;
      const inStepMs = job ? (ms * LARGE[job]) / SMALL[job] : ms;
      const outgrows = largeMs > inStepMs * TOLERANCE.factor + TOLERANCE.ms;
      return [
        feature,
        through,
        job ? `${whole(SMALL[job])} to ${whole(LARGE[job])} ${job}` : 'fixed',
        inMs(ms),
        inMs(largeMs),
        `${figure(largeMs / ms)}×${outgrows ? ', **faster than the job**' : ''}`,
      ];
    });
    return { table: [['Feature', 'Through', 'Job', 'Small', 'Large', 'Growth'], ...rows], findings: [] };
  },
};
