import { isLoopback } from '../protocol/address.js';
import { QuizzleError } from '../protocol/errors.js';
import { Client, type ClientOptions } from './client.js';
import { CONNECT_TIMEOUT_MS, type Transport } from './connection.js';

/** What a browser's `WebSocket` and that of the `ws` package have in common. */
export interface WebSocketLike {
  readonly url: string;
  binaryType: string;
  send(bytes: Uint8Array<ArrayBuffer>): void;
  close(): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(type: 'open', listener: () => void): void;
  addEventListener(type: 'close', listener: () => void): void;
  addEventListener(type: 'error', listener: () => void): void;
}

/** `open` makes a new WebSocket for the server's `/ws`: now, and again for each reconnection. */
export function connectWebSocket(open: () => WebSocketLike, options?: ClientOptions): Promise<Client> {
  return Client.open(({ receive, lost }) => {
    const socket = open();
    const { protocol, hostname } = new URL(socket.url);
    const isSecure = protocol === 'wss:' || isLoopback(hostname);
    socket.binaryType = 'arraybuffer';
    socket.addEventListener('message', ({ data }) => receive(new Uint8Array(data as ArrayBuffer)));
    socket.addEventListener('close', lost);
    const timer = setTimeout(() => socket.close(), CONNECT_TIMEOUT_MS);
    return new Promise<Transport>((resolve, reject) => {
      socket.addEventListener('open', () =>
        resolve({ isSecure, send: (bytes) => socket.send(bytes), close: () => socket.close() }),
      );
      socket.addEventListener('error', () =>
        reject(new QuizzleError('no-server', 'no-server-there', { address: socket.url })),
      );
    }).finally(() => clearTimeout(timer));
  }, options);
}
