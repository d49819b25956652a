import { importAnki, onCommandLine } from '../breadth/commands.js';
import { onPage } from '../breadth/page.js';
import { readSchool, yearOfSchool } from '../breadth/school.js';
import { seedPackage, seedRatedUsers } from '../breadth/seeds.js';
import { overSocket } from '../breadth/sockets.js';
import type { Size, World } from '../breadth/world.js';
import { connectTcp, connectWebSocket } from '../clients/frames.js';
import { launch } from '../harness/browser.js';
import { serveUsers } from '../harness/product.js';
import { atMost, FEW_USERS, MANY_USERS, type Scenario } from '../harness/scenario.js';
import { figure, inMs, whole } from '../report/format.js';

interface Timing {
  feature: string;
  through: string;
  job: keyof Size | undefined;
  ms: number;
}

const SMALL: Size = {
  users: FEW_USERS,
  cards: 5000,
  rows: 1000,
  friends: 100,
  matches: 100,
  pupils: 30,
  papers: 1080,
  notes: 2000,
};
const LARGE: Size = {
  users: MANY_USERS,
  cards: 50_000,
  rows: 10_000,
  friends: 1000,
  matches: 1000,
  pupils: 150,
  papers: 10_800,
  notes: 20_000,
};
/** A single timing is rough, so growth counts only past both of these. */
const TOLERANCE = { factor: 1.5, ms: 5 };

async function timeAll(size: Size, nodeFlags: string[]) {
  const ankiPackage = await seedPackage(size.notes);
  const server = await serveUsers(size.users, nodeFlags, seedRatedUsers(size.users));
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
  await overSocket(world('TCP'), connectTcp, 0);
  await overSocket(world('WebSocket'), connectWebSocket, 2);
  const school = await yearOfSchool(world('TCP'), 2);
  await readSchool(world('TCP'), connectTcp, 2, school);
  await readSchool(world('WebSocket'), connectWebSocket, 2, school);
  const browser = await launch();
  await onPage(world('Page'), browser, 2, school, ankiPackage);
  await browser.close();
  const anki = await importAnki(world('CLI'), 4, ankiPackage);
  await onCommandLine(world('CLI'), 2, school);
  return { timings, anki };
}

export const breadth: Scenario = {
  title: 'Other features, small and large',
  async run({ nodeFlags }) {
    const small = await timeAll(SMALL, nodeFlags);
    const large = await timeAll(LARGE, nodeFlags);
    const rows = small.timings.map(({ feature, through, job, ms }, at) => {
      const largeMs = large.timings[at]?.ms ?? Number.NaN;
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
    const work = `Importing an Anki package of 300 MB and ${whole(LARGE.notes)} notes`;
    return {
      table: [['Feature', 'Through', 'Job', 'Small', 'Large', 'Growth'], ...rows],
      findings: [
        { work, against: '', value: large.anki.ms, target: atMost(10_000, ' ms') },
        {
          work: `${work}, peak memory`,
          against: '',
          value: large.anki.megabytes,
          target: atMost(500, ' MB'),
        },
      ],
    };
  },
};
