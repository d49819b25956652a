import { FrameReader, MAX_REPLY_BYTES } from '../../src/protocol/frame.js';
import { encodeFrames } from '../../src/protocol/frame-buffer.js';
import { ERROR, EVENTS, namesByType, OK, REQUESTS, type RequestName } from '../../src/protocol/messages.js';
import type { Ports } from '../harness/processes.js';
import { Client, type OnReply, PendingReplies, textOf } from './client.js';
import { type Transport, tcpTransport, webSocketTransport } from './transport.js';

const EVENT_NAMES = namesByType(EVENTS);

/** Speaks WordQuizzle's frames. */
export class FrameClient extends Client {
  readonly transport: Transport;
  readonly #reader = new FrameReader(MAX_REPLY_BYTES);
  readonly #pending = new PendingReplies();

  constructor(open: (receive: (bytes: Buffer) => void) => Transport) {
    super();
    this.transport = open((bytes) => this.#receive(bytes));
  }

  send(name: RequestName, payload: unknown, onReply: OnReply): void {
    const id = this.#pending.add(onReply);
    this.transport.send(encodeFrames([{ type: REQUESTS[name].type, id, payload: JSON.stringify(payload) }]));
  }

  close(): void {
    this.transport.close();
  }

  #receive(bytes: Buffer): void {
    this.bytes += bytes.length;
    this.#reader.push(bytes);
    for (let frame = this.#reader.next(); frame; frame = this.#reader.next()) {
      const { type, id, payload } = frame;
      if (type === ERROR && (this.decode(payload) as { code: string }).code !== this.expectedRefusal)
        throw new Error(`The server refused: ${textOf(payload)}`);
      if (type === OK || type === ERROR) this.#pending.settle(id, payload);
      else this.emit(EVENT_NAMES.get(type) ?? '', payload);
    }
  }
}

async function opened(client: FrameClient): Promise<FrameClient> {
  await client.transport.opened;
  return client;
}

export const connectTcp = ({ port }: Ports) =>
  opened(new FrameClient((receive) => tcpTransport(port, receive)));

export const connectWebSocket = ({ httpPort }: Ports) =>
  opened(new FrameClient((receive) => webSocketTransport(httpPort, '/ws', receive)));
