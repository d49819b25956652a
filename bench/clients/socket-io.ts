import type { RequestName } from '../../src/protocol/messages.js';
import type { Ports } from '../harness/processes.js';
import { Client, type OnReply, PendingReplies } from './client.js';
import { type Transport, webSocketTransport } from './transport.js';

// A packet starts with Engine.IO's type, and then, in a message, with Socket.IO's.
const OPEN = '0{';
const PING = '2';
const PONG = '3';
const CONNECT = '40';
const EVENT = '42';
const ACK = '43';
const HEAD_BYTES = 2;

class SocketIoClient extends Client {
  readonly #transport: Transport;
  readonly #pending = new PendingReplies();

  constructor(port: number, token: string, onConnected: () => void) {
    super();
    this.#transport = webSocketTransport(port, '/socket.io/?EIO=4&transport=websocket', (bytes) => {
      const head = bytes.toString('latin1', 0, HEAD_BYTES);
      if (head === ACK) this.#acknowledged(bytes);
      else if (head === EVENT) this.#told(bytes);
      else if (head === PING) this.#transport.send(PONG);
      else if (head === OPEN) this.#transport.send(CONNECT + JSON.stringify({ token }));
      else if (head === CONNECT) onConnected();
      else throw new Error(`Socket.IO refused: ${bytes}`);
    });
  }

  send(name: RequestName, payload: unknown, onReply: OnReply): void {
    this.#transport.send(`${EVENT}${this.#pending.add(onReply)}["${name}",${JSON.stringify(payload)}]`);
  }

  close(): void {
    this.#transport.close();
  }

  /** `43id[payload]` */
  #acknowledged(bytes: Buffer): void {
    const bracket = bytes.indexOf('[');
    this.#pending.settle(
      Number(bytes.toString('latin1', HEAD_BYTES, bracket)),
      bytes.subarray(bracket + 1, -1),
    );
  }

  /** `42["name",payload]` */
  #told(bytes: Buffer): void {
    const comma = bytes.indexOf(',');
    this.emit(bytes.toString('latin1', HEAD_BYTES + '["'.length, comma - 1), bytes.subarray(comma + 1, -1));
  }
}

export function connectSocketIo({ httpPort }: Ports, token: string): Promise<Client> {
  return new Promise((resolve) => {
    const client: Client = new SocketIoClient(httpPort, token, () => resolve(client));
  });
}
