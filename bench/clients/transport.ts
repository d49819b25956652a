import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { WebSocket } from 'ws';

/** A connection on which all that is sent in one turn leaves in one write, whatever the server. */
export interface Transport {
  opened: Promise<unknown>;
  send(message: Uint8Array | string): void;
  close(): void;
}

type Receive = (bytes: Buffer) => void;

export function tcpTransport(port: number, receive: Receive): Transport {
  const socket = connect({ host: '127.0.0.1', port, noDelay: true }).on('data', receive).on('close', lost);
  return {
    opened: once(socket, 'connect'),
    send(message) {
      corkForTurn(socket);
      socket.write(message);
    },
    close: () => socket.off('close', lost).destroy(),
  };
}

export function webSocketTransport(port: number, path: string, receive: Receive): Transport {
  const webSocket = new WebSocket(`ws://127.0.0.1:${port}${path}`, { perMessageDeflate: false });
  let socket: Socket;
  webSocket.on('message', receive).on('close', lost);
  webSocket.on('upgrade', (response) => {
    socket = response.socket;
  });
  return {
    opened: once(webSocket, 'open'),
    send(message) {
      corkForTurn(socket);
      webSocket.send(message);
    },
    close: () => webSocket.off('close', lost).off('message', receive).terminate(),
  };
}

function corkForTurn(socket: Socket): void {
  if (socket.writableCorked) return;
  socket.cork();
  process.nextTick(() => socket.uncork());
}

function lost(): never {
  throw new Error('The server closed a connection.');
}
