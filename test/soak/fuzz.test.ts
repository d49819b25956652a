import { createSocket } from 'node:dgram';
import { createConnection } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { openDatagram } from '../../src/protocol/datagram.js';
import { QuizzleError } from '../../src/protocol/errors.js';
import { FrameReader } from '../../src/protocol/frame.js';
import { REQUESTS } from '../../src/protocol/messages.js';
import { parseRequest } from '../../src/protocol/request.js';
import { seededRandom } from '../support/basics.js';
import { commandLine } from '../support/cli.js';
import { frame, rawTcp, rawUdp } from '../support/raw.js';
import { pickWith, SOAK_TIMEOUT_MS, soaking } from '../support/soak.js';
import { PASSWORD, peopleAt, startDuel } from '../support/world.js';
import { fitting, ODD_VALUES } from './payloads.js';

const INPUTS = soaking(30_000, 1_000_000);

/** Frames that are nearly right, since those get furthest. `mayBreak` also lets their lengths be wrong. */
function frameMaker(seed, names = Object.keys(REQUESTS)) {
  const random = seededRandom(seed);
  const pick = pickWith(random);
  const below = (limit) => Math.floor(random() * limit);
  return (mayBreak) => {
    const { type, schema } = REQUESTS[pick(names)];
    const fields = Object.keys(schema.entries).filter(() => random() < 0.7);
    const payload =
      random() < 0.1
        ? fitting(schema, pick)
        : Object.fromEntries(fields.map((field) => [field, pick(ODD_VALUES)]));
    const json = random() < 0.02 ? '['.repeat(below(3000)) : JSON.stringify(payload);
    const bytes = frame(type, 1 + below(1000), json);
    const first = mayBreak ? 0 : 11;
    while (random() < 0.3) bytes[first + below(bytes.length - first)] = below(256);
    return mayBreak && random() < 0.1 ? bytes.subarray(0, below(bytes.length)) : bytes;
  };
}

test(`the frame and datagram readers refuse ${INPUTS} bad inputs each with an error of their own`, {
  timeout: SOAK_TIMEOUT_MS,
}, async () => {
  const make = frameMaker(1);
  const keys = { channel: '0011223344556677', key: 'ab'.repeat(32) };
  const { seal } = await rawUdp(0, keys);
  const outcomes = new Set();
  const attempt = (read) => {
    try {
      outcomes.add(read() ? 'read' : 'ignored');
    } catch (error) {
      if (!(error instanceof QuizzleError)) throw error;
      outcomes.add(error.code);
    }
  };
  for (let n = 0; n < INPUTS; n++) {
    const bytes = make(true);
    attempt(() => {
      const reader = new FrameReader(8192);
      for (const part of [bytes.subarray(0, n % 17), bytes.subarray(n % 17)]) reader.push(part);
      const whole = reader.next();
      return whole && parseRequest(whole);
    });
    attempt(() => {
      const opened = openDatagram(keys, n % 4 ? seal(bytes) : bytes);
      return opened && parseRequest(opened);
    });
  }
  expect([...outcomes].sort()).toEqual([
    'ignored',
    'invalid-request',
    'read',
    'too-large',
    'unsupported-version',
  ]);
});

test(`the real server gets ${INPUTS} bad frames and as many datagrams, and other players notice nothing`, {
  timeout: SOAK_TIMEOUT_MS,
}, async () => {
  const server = await commandLine().serve('--no-rate-limits', '--translate', 'never');
  const { port, httpPort } = server.listening;
  const { friends, play } = peopleAt(server.address);
  const [ada, bo] = await friends('ada', 'bo');
  // A password would cost a hash each time, and `addFriend` would rightly reach ada. `logout` or another login would end
  // the fuzzer's, and the server then drops the connection.
  const names = Object.entries(REQUESTS)
    .filter(([, { schema, traits }]) => traits.admin || !(schema.entries.password || traits.logsIn))
    .map(([name]) => name)
    .filter((name) => !['logout', 'addFriend'].includes(name));
  const make = frameMaker(2, names);
  const makeAny = frameMaker(3);
  const fuzzer = await rawTcp(port);
  await fuzzer.ask(REQUESTS.register.type, { name: 'fuzz', password: PASSWORD });
  const { seal } = await rawUdp(
    port,
    (await fuzzer.ask(REQUESTS.login.type, { name: 'fuzz', password: PASSWORD })).udp,
  );
  const udp = createSocket('udp4');
  onTestFinished(() => void udp.close());
  fuzzer.socket.removeAllListeners('data');
  let tail = '';
  const pong = () =>
    new Promise((resolve) => {
      const listener = (bytes) => {
        tail = tail.slice(-20) + bytes.toString('latin1');
        if (!tail.includes('SYNC{}')) return;
        tail = '';
        fuzzer.socket.off('data', listener);
        resolve();
      };
      fuzzer.socket.on('data', listener).write(frame(REQUESTS.ping.type, Buffer.from('SYNC').readUInt32BE()));
    });

  const dropped = fuzzer.closed.then(() => expect(isFuzzing, `The server hung up: ${tail}`).toBe(false));

  let isFuzzing = true;
  const duels = (async () => {
    let played = 0;
    for (; isFuzzing; played++) {
      await startDuel(ada, bo, { words: 1 });
      await Promise.all([play(ada, 'r'), play(bo, 's'), ada.next('matchEnded')]);
      for (const player of [ada, bo]) player.forgetEvents();
    }
    return played;
  })();
  for (let sent = 0; sent < INPUTS; sent += 100) {
    fuzzer.socket.write(Buffer.concat(Array.from({ length: 100 }, () => make(false))));
    for (let n = 0; n < 100; n++) udp.send(n % 2 ? seal(makeAny(true)) : makeAny(true), port, '127.0.0.1');
    const stranger = createConnection({ host: '127.0.0.1', port: sent % 400 ? port : httpPort });
    stranger
      .on('error', () => {})
      .resume()
      .end(Buffer.concat([makeAny(true), makeAny(true)]));
    await Promise.race([pong(), dropped]);
    await nextTurn();
  }
  isFuzzing = false;
  const played = await duels;
  expect(await ada.request('score')).toEqual({ score: 2 * played });
  expect(server.output.stderr).not.toMatch(/"level":"error"/);
  // The server counts a request once it has passed its schema. If one is missing here, ODD_VALUES needs a value for it.
  const metrics = await (await fetch(`http://127.0.0.1:${httpPort}/metrics`)).text();
  expect(names.filter((name) => !new RegExp(`{request="${name}"} [1-9]`).test(metrics))).toEqual([]);
});
