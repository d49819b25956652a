import { EventEmitter, once } from 'node:events';
import { existsSync, watch } from 'node:fs';
import { join } from 'node:path';
import { USERS_FILE } from '../../src/storage/folder/file-names.js';
import { connectTcp } from '../clients/frames.js';
import { logInMany, resumed, shutDown } from '../harness/contenders.js';
import { deckCards, serveUsers } from '../harness/product.js';
import {
  atMost,
  CONNECTIONS,
  MANY_USERS,
  type Options,
  type Results,
  type Scenario,
} from '../harness/scenario.js';
import { nameOf, PASSWORD } from '../harness/seed.js';
import { interleave, Latencies, median, spread, timed } from '../harness/statistics.js';
import { pairsOf } from '../load/duellists.js';
import { inMs, percent, whole } from '../report/format.js';

const LOGINS = 300;
/** Players who answered at once would measure their own queue. */
const THINK_MS = 100;
const DRAFT_FILE = `${USERS_FILE}.tmp`;
const SPELLS = ['Before', 'Logins', 'Logins and a snapshot'] as const;

type Spell = (typeof SPELLS)[number];

/** Emits `started` and `landed` as the draft of a snapshot comes and goes. */
class Snapshots extends EventEmitter {
  isWriting = false;
  readonly watcher;

  constructor(folder: string) {
    super();
    this.watcher = watch(folder, (event, file) => {
      if (event !== 'rename' || file !== DRAFT_FILE) return;
      this.isWriting = existsSync(join(folder, DRAFT_FILE));
      this.emit(this.isWriting ? 'started' : 'landed');
    });
  }
}

/** On a new server, since its first snapshot is its dearest. The duels before it are the warm-up. */
async function measure(users: number, { connections = CONNECTIONS, nodeFlags }: Options) {
  const cards = await deckCards();
  const server = await serveUsers(users, nodeFlags);
  const players = await logInMany({ logIn: (user) => resumed(connectTcp(server), user) }, connections);
  const newcomers = await logInMany({ logIn: () => connectTcp(server) }, LOGINS);
  const snapshots = new Snapshots(server.folder);
  const latencies: Record<Spell, Latencies> = {
    Before: new Latencies(),
    Logins: new Latencies(),
    'Logins and a snapshot': new Latencies(),
  };
  let stage: 'before' | 'burst' | 'over' = 'before';
  const onVerdict = (sentAt: number) => {
    if (stage === 'before') latencies.Before.recordSince(sentAt);
    if (stage === 'burst')
      latencies[snapshots.isWriting ? 'Logins and a snapshot' : 'Logins'].recordSince(sentAt);
  };
  const playing = pairsOf(players, cards).map(async (play) => {
    while (stage !== 'over') await play({ pauseMs: () => Math.random() * THINK_MS, onVerdict });
  });

  await once(snapshots, 'started');
  stage = 'burst';
  const logins = newcomers.map((client, at) =>
    client.request('login', { name: nameOf(connections + at), password: PASSWORD }),
  );
  const [burstMs] = await Promise.all([timed(() => Promise.all(logins)), once(snapshots, 'landed')]);
  stage = 'over';

  await Promise.all(playing);
  snapshots.watcher.close();
  await shutDown(server, [...players, ...newcomers]);
  return { latencies, burstMs };
}

export const stall: Scenario = {
  title: `Answer to verdict, during a snapshot and ${LOGINS} logins`,
  async run(options) {
    const headings = ['Users', 'During', 'Answers', 'p50', 'p99', 'Spread', 'Worst', 'All logged in'];
    const results: Results = { table: [headings], findings: [] };
    const sizes = options.users ?? [MANY_USERS];
    for (const [users, runs] of await interleave(sizes, options.rounds, (users) => measure(users, options))) {
      const percentiles = (spell: Spell, percent: number) =>
        runs.map(({ latencies }) => latencies[spell].percentile(percent));
      for (const spell of SPELLS) {
        results.table.push([
          whole(users),
          spell,
          whole(median(runs.map(({ latencies }) => latencies[spell].count))),
          inMs(median(percentiles(spell, 50))),
          inMs(median(percentiles(spell, 99))),
          percent(spread(percentiles(spell, 99))),
          inMs(Math.max(...percentiles(spell, 100))),
          spell === 'Logins' ? inMs(median(runs.map(({ burstMs }) => burstMs))) : '',
        ]);
      }
      results.findings.push({
        work: `Verdict p99 in a snapshot and logins, ${whole(users)} users`,
        against: '',
        value: median(percentiles('Logins and a snapshot', 99)),
        target: atMost(10, ' ms'),
      });
    }
    return results;
  },
};
