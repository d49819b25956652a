import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openDatagram, sealDatagram } from '../../src/protocol/datagram.js';
import { encodeFrame, FrameReader } from '../../src/protocol/frame.js';
import { encodeFrames } from '../../src/protocol/frame-buffer.js';
import { frame } from '../support/raw.js';

const frames = fc.array(
  fc.record({
    type: fc.integer({ min: 0, max: 0xffff }),
    id: fc.integer({ min: 0, max: 0xffff_ffff }),
    payload: fc.string({ unit: 'grapheme' }),
  }),
);

test('a frame has the documented bytes', () => {
  const payload = '{"é":1}';
  for (const bytes of [encodeFrames([{ type: 24, id: 258, payload }]), encodeFrame(24, 258, payload)])
    expect(Buffer.from(bytes).toString('hex')).toBe('0000000f010018000001027b22c3a9223a317d');
});

test('frames come out as they went in, however the stream is cut', () => {
  fc.assert(
    fc.property(frames, fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1 }), (sent, sizes) => {
      const stream = encodeFrames(sent);
      const reader = new FrameReader(1 << 20);
      const received = [];
      for (let at = 0, turn = 0; at < stream.length; turn++) {
        const size = sizes[turn % sizes.length];
        reader.push(stream.subarray(at, at + size));
        at += size;
        // Some turns read nothing, as when a connection is held up.
        if (turn % 3 === 1 && at < stream.length) continue;
        for (let next = reader.next(); next; next = reader.next()) received.push(next);
      }
      expect(
        received.map(({ type, id, payload }) => ({ type, id, payload: Buffer.from(payload).toString() })),
      ).toEqual(sent);
      expect(reader.buffered).toBe(0);
    }),
  );
});

test('earlier results survive later ones, whatever their size', () => {
  const payloads = ['a', 'é'.repeat(100_000), 'b'];
  const encoded = payloads.map((payload) => encodeFrames([{ type: 1, id: 1, payload }]));
  expect(encoded.map((bytes) => Buffer.from(bytes).toString('utf8', 11))).toEqual(payloads);
});

test.each([
  ['over the limit', [0, 0, 4, 1], 'too-large'],
  ['with the top bit set', [255, 255, 255, 255], 'too-large'],
  ['shorter than a header', [0, 0, 0, 6], 'invalid-request'],
])('a length %s is refused before its body arrives', (_, bytes, code) => {
  const reader = new FrameReader(1024);
  reader.push(Uint8Array.from(bytes));
  expect(() => reader.next()).toThrow(expect.objectContaining({ code }));
});

test('a frame exactly at the limit is read', () => {
  const reader = new FrameReader(1024);
  reader.push(frame(3, 1, 'x'.repeat(1024 - 7)));
  expect(reader.next().payload).toHaveLength(1017);
});

test('a datagram opens only whole, unchanged and with its own key', () => {
  const keys = { channel: '0123456789abcdef', key: '11'.repeat(32) };
  const datagram = sealDatagram(keys, { type: 33, id: 7, payload: '{}' });
  expect(openDatagram(keys, datagram)).toMatchObject({ type: 33, id: 7 });
  expect(openDatagram({ ...keys, key: '22'.repeat(32) }, datagram)).toBeUndefined();
  for (const at of datagram.keys()) {
    const changed = Buffer.from(datagram);
    changed[at] ^= 1;
    expect(openDatagram(keys, changed)).toBeUndefined();
    expect(openDatagram(keys, datagram.subarray(0, at))).toBeUndefined();
  }
});
