import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect as connectTls } from 'node:tls';
import { expect, test } from 'vitest';
import { connect } from 'wordquizzle';
import { DAY_MS } from '../../src/base/clock.js';
import { fingerprintOf } from '../../src/protocol/fingerprint.js';
import { certificateFrom, newCertificate } from '../../src/storage/certificate.js';
import { manualClock, refusal, tempFolder } from '../support/basics.js';
import { startStore } from '../support/store.js';
import { startWorld } from '../support/world.js';

const start = (options) => startWorld({ requireTls: true, translate: 'never', ...options });

/** The fingerprint that a browser is shown, whose certificate must be valid at `date` and short enough for Apple. */
async function shownBy({ server }, date) {
  const socket = connectTls({ host: '127.0.0.1', port: server.httpPort, rejectUnauthorized: false });
  await once(socket, 'secureConnect');
  const certificate = socket.getPeerCertificate();
  socket.destroy();
  const [from, to] = [certificate.valid_from, certificate.valid_to].map(Date.parse);
  expect(from).toBeLessThan(date);
  expect(to).toBeGreaterThan(date);
  expect(to - from).toBeLessThanOrEqual(825 * DAY_MS);
  expect(server.browserFingerprint).toBe(fingerprintOf(certificate));
  return server.browserFingerprint;
}

const pinning = ({ address }, fingerprint) =>
  refusal(connect(address, { fingerprint }).then((client) => client.close()));

test("the browsers' certificate is renewed while running and at a start, and the terminals' pin holds", async () => {
  const data = tempFolder();
  const pem = await newCertificate(['localhost']);
  writeFileSync(join(data, 'tls.pem'), pem);
  const pin = certificateFrom(Buffer.from(pem)).fingerprint;
  const clock = manualClock();
  const shown = [];
  let world = await start({ data, clock });
  const look = async () => {
    shown.push(await shownBy(world, clock.now()));
    expect(await pinning(world, pin)).toBe('not refused');
  };
  const restartAfter = async (days) => {
    await world.server.close();
    clock.jump(days * DAY_MS);
    world = await start({ data, clock });
    await look();
  };
  await look();
  await restartAfter(700);
  expect(shown[1]).toBe(shown[0]);

  clock.jump(80 * DAY_MS);
  clock.advance(0);
  await expect.poll(() => world.logs).toEqual([expect.stringContaining('was renewed')]);
  await look();
  expect(world.logs[0]).toContain(shown[2]);
  await restartAfter(900);
  // The machine's date was wrong, and has been put back.
  await restartAfter(-900);
  expect(new Set(shown).size).toBe(4);
});

test('a server that cannot keep the certificate still shows one, and another server passes for no pin', async () => {
  const data = tempFolder();
  mkdirSync(join(data, 'browser.crt.tmp'));
  writeFileSync(join(data, 'browser.crt'), 'damaged');
  const world = await start({ data, clock: undefined });
  await shownBy(world, Date.now());
  expect(world.logs).toEqual([expect.stringContaining("Cannot keep the browsers' certificate")]);
  const other = certificateFrom(Buffer.from(await newCertificate(['localhost'])));
  expect(await pinning(world, other.fingerprint)).toBe('untrusted-server');
});

test('the nodes of a cluster that renew at once end up with one certificate', async () => {
  const { url: store } = await startStore();
  const clock = manualClock();
  const nodes = await Promise.all([1, 2].map(() => start({ store, clock, drainSeconds: 0 })));
  const shown = async () => [...new Set(await Promise.all(nodes.map((node) => shownBy(node, clock.now()))))];
  const [first, ...others] = await shown();
  expect(others).toEqual([]);
  clock.jump(780 * DAY_MS);
  clock.advance(0);
  await expect.poll(() => nodes.flatMap(({ logs }) => logs)).toHaveLength(2);
  expect(await shown()).toEqual([expect.not.stringContaining(first)]);
  expect(await pinning(nodes[1], nodes[0].server.fingerprint)).toBe('not refused');
});
