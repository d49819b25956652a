// The worker thread that sends a flood, so that its own work is not counted in the others' waiting times.
import { connect } from 'node:net';
import { constants, setPriority } from 'node:os';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { FrameReader, MAX_REPLY_BYTES } from '../../src/protocol/frame.js';
import { encodeFrames } from '../../src/protocol/frame-buffer.js';
import { OK, REQUESTS, type RequestName, traitsOf } from '../../src/protocol/messages.js';
import { range, tokenOf } from '../harness/seed.js';
import type { Flood } from './floods.js';

const CONNECTIONS = 40;
/** How many requests a connection sends at once. The server reads those with a `cost` one by one anyway. */
const IN_FLIGHT = { light: 64, costly: 2 };

export interface Replies {
  served: number;
  refused: number;
}

function startFlood(port: number, { name, payloads, user, connections = CONNECTIONS }: Flood) {
  const encode = (request: RequestName, payload: unknown, id: number) =>
    encodeFrames([{ type: REQUESTS[request].type, id, payload: JSON.stringify(payload) }]);
  const frames = payloads.map((payload) => encode(name, payload, 1));
  const inFlight = traitsOf(name).cost ? IN_FLIGHT.costly : IN_FLIGHT.light;
  const replies: Replies = { served: 0, refused: 0 };
  const sockets = range(connections).map((at) => {
    const socket = connect({ host: '127.0.0.1', port, noDelay: true }).on('error', () => {});
    const reader = new FrameReader(MAX_REPLY_BYTES);
    let sent = 0;
    let answered = 0;
    const send = () =>
      socket.write(Buffer.concat(range(inFlight).map(() => frames[sent++ % frames.length] as Uint8Array)));
    if (typeof user === 'number')
      socket.write(encode('resume', { token: tokenOf(user), online: at === 0 }, 2));
    send();
    return socket.on('data', (bytes: Buffer) => {
      reader.push(bytes);
      for (let frame = reader.next(); frame; frame = reader.next()) {
        if (frame.id !== 1) continue;
        replies[frame.type === OK ? 'served' : 'refused']++;
        if (++answered === sent) send();
      }
    });
  });
  return () => {
    for (const socket of sockets) socket.resetAndDestroy();
    return replies;
  };
}

// A real flood comes from another machine, and takes no core from the server. On Linux this lowers only this thread.
setPriority(constants.priority.PRIORITY_LOW);

// A flood is answered once it has started, and `stop` with the count of its replies.
const parent = parentPort as MessagePort;
let stop: (() => Replies) | undefined;
parent.on('message', (message: Flood | 'stop') => {
  if (message !== 'stop') stop = startFlood(workerData, message);
  parent.postMessage(message === 'stop' ? stop?.() : 'started');
});
