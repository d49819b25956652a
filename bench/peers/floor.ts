// The least that a reply costs over `net`: a constant for each type of request, given as JSON in the argument.
import { createServer } from 'node:net';
import { encodeFrames } from '../../src/protocol/frame-buffer.js';
import { OK } from '../../src/protocol/messages.js';
import { announce } from './shared/ready.js';

// Read in place, since the product's frame reader is part of what the floor is compared with.
const LENGTH_BYTES = 4;
const TYPE_AT = 5;
const ID_AT = 7;

const constants: [type: number, reply: object][] = JSON.parse(process.argv[2] ?? '[]');
const replies = new Map(
  constants.map(([type, reply]) => [
    type,
    encodeFrames([{ type: OK, id: 0, payload: JSON.stringify(reply) }]),
  ]),
);

const server = createServer({ noDelay: true }, (socket) => {
  let rest: Buffer | undefined;
  socket.on('error', () => socket.destroy());
  socket.on('data', (chunk: Buffer) => {
    const bytes = rest ? Buffer.concat([rest, chunk]) : chunk;
    const output: Buffer[] = [];
    let at = 0;
    while (at + LENGTH_BYTES <= bytes.length) {
      const end = at + LENGTH_BYTES + bytes.readUInt32BE(at);
      if (end > bytes.length) break;
      const reply = Buffer.from(replies.get(bytes.readUInt16BE(at + TYPE_AT)) as Uint8Array);
      reply.writeUInt32BE(bytes.readUInt32BE(at + ID_AT), ID_AT);
      output.push(reply);
      at = end;
    }
    rest = at < bytes.length ? bytes.subarray(at) : undefined;
    socket.write(output.length === 1 ? (output[0] as Buffer) : Buffer.concat(output));
  });
});
server.listen(0, '127.0.0.1', () => announce(server));
