import { QuizzleError } from '../protocol/errors.js';
import { Client } from './client.js';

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

/** Takes a WebSocket that was just created for the server's `/ws`. */
export async function connectWebSocket(socket: WebSocketLike): Promise<Client> {
  socket.binaryType = 'arraybuffer';
  const client = new Client({ send: (bytes) => socket.send(bytes), close: () => socket.close() });
  socket.addEventListener('message', ({ data }) => client.receive(new Uint8Array(data as ArrayBuffer)));
  socket.addEventListener('close', () => client.disconnected());
  return new Promise((resolve, reject) => {
    socket.addEventListener('open', () => resolve(client));
    socket.addEventListener('error', () =>
      reject(new QuizzleError('no-server', `No server at ${socket.url}.`)),
    );
  });
}
