import { createHmac } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createConnection } from 'node:net';
import { mailbox } from './basics.js';
import { cleanUp } from './lifetime.js';

// A client written from docs/protocol.md, sharing no code with the product, so that the bytes are checked too.

export function frame(type, id, payload = '', version = 1) {
  const body = Buffer.from(
    typeof payload === 'string' || Buffer.isBuffer(payload) ? payload : JSON.stringify(payload),
  );
  const header = Buffer.alloc(11);
  header.writeUInt32BE(7 + body.length);
  header.writeUInt8(version, 4);
  header.writeUInt16BE(type, 5);
  header.writeUInt32BE(id, 7);
  return Buffer.concat([header, body]);
}

export const parseFrame = (bytes) => ({
  type: bytes.readUInt16BE(5),
  id: bytes.readUInt32BE(7),
  ...JSON.parse(bytes.toString('utf8', 11, 4 + bytes.readUInt32BE())),
});

export async function rawTcp(port, localAddress) {
  const socket = createConnection({ host: '127.0.0.1', port, localAddress, noDelay: true });
  cleanUp(() => socket.destroy());
  const frames = mailbox();
  let unread = Buffer.alloc(0);
  socket.on('data', (chunk) => {
    unread = Buffer.concat([unread, chunk]);
    while (unread.length >= 4 && unread.length >= 4 + unread.readUInt32BE()) {
      frames.put(parseFrame(unread));
      unread = unread.subarray(4 + unread.readUInt32BE());
    }
  });
  const closed = new Promise((resolve) => socket.on('error', () => {}).on('close', resolve));
  await once(socket, 'connect');
  let lastId = 1000;
  const reply = (id) => frames.next((each) => each.id === id);
  const ask = (type, payload) => {
    socket.write(frame(type, ++lastId, payload));
    return reply(lastId);
  };
  return { socket, frames, closed, reply, ask };
}

export async function rawUdp(port, { channel, key }) {
  const socket = createSocket('udp4');
  cleanUp(() => socket.close());
  const tag = (bytes) => createHmac('sha256', Buffer.from(key, 'hex')).update(bytes).digest().subarray(0, 16);
  const frames = mailbox();
  socket.on('message', (datagram) => {
    const isOurs = datagram.toString('hex', 0, 8) === channel;
    if (isOurs && tag(datagram.subarray(0, -16)).equals(datagram.subarray(-16)))
      frames.put(parseFrame(datagram.subarray(8)));
    else frames.put({ type: 'badly signed' });
  });
  const seal = (bytes) => {
    const signed = Buffer.concat([Buffer.from(channel, 'hex'), bytes]);
    return Buffer.concat([signed, tag(signed)]);
  };
  const sendRaw = (datagram) => new Promise((resolve) => socket.send(datagram, port, '127.0.0.1', resolve));
  const send = (...parts) => sendRaw(seal(frame(...parts)));
  const ask = async (type, id, payload) => {
    await send(type, id, payload);
    return frames.next((each) => each.id === id);
  };
  return { frames, seal, sendRaw, send, ask };
}
