import { Duplex } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Connection } from '../../src/net/connection.js';
import { decodeFrames } from '../../src/protocol/frame.js';

/** A slow one looks at what it was given only when it is asked for its payloads. */
function client(isSlow) {
  const chunks = [];
  const stalled = [];
  const socket = new Duplex({
    read() {},
    write(chunk, _encoding, done) {
      if (isSlow) return void stalled.push({ chunk, done });
      chunks.push(Buffer.from(chunk));
      done();
    },
  });
  const connection = new Connection(socket, socket, {}, () => ({ receive() {}, closed() {} }));
  const payloads = () => {
    for (const { chunk, done } of stalled) {
      chunks.push(Buffer.from(chunk));
      done();
    }
    return decodeFrames(Buffer.concat(chunks)).map(({ payload }) => Buffer.from(payload).toString());
  };
  return { connection, payloads };
}

test('what a slow client has yet to take is not overwritten by what others are sent', async () => {
  const clients = [client(true), client(false), client(true)];
  const sizes = [1, 5000, 10, 20_000, 100_000, 3, 9000, 9000, 9000, 9000, 1];
  const textOf = (who, size) => String(who).repeat(size);
  for (const size of sizes) {
    for (const [who, { connection }] of clients.entries())
      connection.send({ type: 1, id: 0, payload: textOf(who, size) });
    await nextTurn();
  }
  for (const [who, { payloads }] of clients.entries())
    expect(payloads()).toEqual(sizes.map((size) => textOf(who, size)));
});
