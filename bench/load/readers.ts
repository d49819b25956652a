import assert from 'node:assert/strict';
import type { Reply } from '../../src/protocol/messages.js';
import type { Client } from '../clients/client.js';
import { friendsOf, nameOf, scoreOf } from '../harness/seed.js';
import type { Load } from '../harness/throughput.js';

export const READS = ['ranking', 'score', 'friends'] as const;

type Read = (typeof READS)[number];
type Replies = { [Name in Read]: Reply<Name> };

/** What a seeded user must be told while the first `online` users are logged in. */
export function repliesFor(user: number, users: number, online: number): Replies {
  const byName = (a: number, b: number) => (nameOf(a) < nameOf(b) ? -1 : 1);
  const friends = friendsOf(user, users).sort(byName);
  const ranked = [user, ...friends].sort((a, b) => scoreOf(b) - scoreOf(a) || byName(a, b));
  return {
    ranking: { ranking: ranked.map((each) => ({ name: nameOf(each), score: scoreOf(each) })) },
    score: { score: scoreOf(user) },
    friends: { friends: friends.map((each) => ({ name: nameOf(each), online: each < online })) },
  };
}

/** Asks for the three in turn, and keeps that many requests open. It uses no promise per request, to stay thin. */
export function reader(client: Client, expected: Replies, inFlight: number): Load {
  const verified = new Map<Read, Buffer>();
  const check = (name: Read, bytes: Uint8Array) => {
    // Decoding every reply would cost the generator more than making it costs the server.
    if (verified.get(name)?.equals(bytes)) return;
    assert.deepEqual(client.decode(bytes), expected[name]);
    verified.set(name, Buffer.from(bytes));
  };
  return (until, latencies) =>
    new Promise((resolve) => {
      let sent = 0;
      let answered = 0;
      const ask = () => {
        const name = READS[sent++ % READS.length] as Read;
        const sentAt = performance.now();
        client.send(name, {}, (bytes) => {
          latencies.recordSince(sentAt);
          check(name, bytes);
          answered++;
          if (sentAt < until) ask();
          else if (answered === sent) resolve(answered);
        });
      };
      while (sent < inFlight) ask();
    });
}
