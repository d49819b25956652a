import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

export interface Link {
  downBitsPerSecond: number;
  upBitsPerSecond: number;
  roundTripMs: number;
}

const PACKET_BYTES = 1400;

/** One direction of a link, which all connections share, in the order in which their bytes come. */
function lane(bitsPerSecond: number, delayMs: number) {
  let freeAt = 0;
  return (from: Socket, to: Socket, notBefore = 0) => {
    let delivered: Promise<unknown> = Promise.resolve();
    const carry = (bytes: number, deliver: () => void) => {
      freeAt = Math.max(freeAt, performance.now()) + (bytes * 8000) / bitsPerSecond;
      const ms = Math.max(freeAt, notBefore) + delayMs - performance.now();
      const arrived = new Promise((resolve) => setTimeout(resolve, ms));
      delivered = Promise.all([delivered, arrived]).then(deliver);
    };
    from.on('data', (chunk: Buffer) => {
      for (let at = 0; at < chunk.length; at += PACKET_BYTES) {
        const packet = chunk.subarray(at, at + PACKET_BYTES);
        carry(packet.length, () => to.write(packet));
      }
    });
    from.on('error', () => {}).on('close', () => carry(0, () => to.end()));
  };
}

/** A proxy to a port on loopback. Unlike a browser's own throttling, it also delays TCP's handshake and a WebSocket's messages. */
export async function slowLinkTo(port: number, { downBitsPerSecond, upBitsPerSecond, roundTripMs }: Link) {
  const [down, up] = [lane(downBitsPerSecond, roundTripMs / 2), lane(upBitsPerSecond, roundTripMs / 2)];
  const proxy = createServer({ noDelay: true }, (browser) => {
    const server = connect({ host: '127.0.0.1', port, noDelay: true });
    up(browser, server, performance.now() + roundTripMs);
    down(server, browser);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return { port: (proxy.address() as AddressInfo).port, close: () => proxy.close() };
}
