import {
  DUEL_FLOOR,
  DURABLE_PEER,
  OVER_TCP,
  OVER_WEBSOCKET,
  PEERS,
  TRANSPORTS,
} from '../harness/contenders.js';
import { deckCards } from '../harness/product.js';
import { atLeast, FEW_USERS, MANY_USERS, type Results, type Scenario } from '../harness/scenario.js';
import { type Race, RUN_HEADINGS, race, repeating } from '../harness/throughput.js';
import { pairsOf } from '../load/duellists.js';
import { whole } from '../report/format.js';

const SECONDS = 3;

export const duels: Scenario = {
  title: 'Whole duels, with the time from answer to verdict',
  async run(options) {
    const cards = await deckCards();
    const contenders = [OVER_TCP, OVER_WEBSOCKET, DURABLE_PEER, ...PEERS, DUEL_FLOOR];
    const loadOn: Race['loadOn'] = (clients) =>
      repeating(
        pairsOf(clients, cards).map(
          (play) => (latencies) => play({ onVerdict: (sentAt) => latencies.recordSince(sentAt) }),
        ),
      );
    const results: Results = { table: [['Users', 'Server', ...RUN_HEADINGS]], findings: [] };
    for (const users of options.users ?? [FEW_USERS, MANY_USERS]) {
      const standings = await race(
        { contenders, users, seconds: options.seconds ?? SECONDS, loadOn },
        options,
      );
      results.table.push(...standings.rows.map((row) => [whole(users), ...row]));
      for (const [transport, ours] of TRANSPORTS) {
        const work = `Duels, ${transport}, ${whole(users)} users`;
        const own = standings.of(ours);
        results.findings.push(
          { work, against: 'the durable peer', value: own / standings.of(DURABLE_PEER), target: atLeast(2) },
          {
            work,
            against: 'the better peer in memory',
            value: own / standings.betterPeer,
            target: atLeast(1.4),
          },
        );
      }
    }
    return results;
  },
};
