import { createServer, type IncomingMessage, type Server } from 'node:http';
import { WebSocketServer } from 'ws';
import { isLoopback } from '../protocol/address.js';
import { QuizzleError } from '../protocol/errors.js';
import { MAX_REQUEST_BYTES } from '../protocol/frame.js';
import { type Accept, Connection, ignore } from './connection.js';

const MAX_MESSAGE_BYTES = 64 * MAX_REQUEST_BYTES;

/** Frames in binary WebSocket messages at `/ws`. */
export function createHttpServer(accept: Accept): Server {
  const webSockets = new WebSocketServer({
    noServer: true,
    path: '/ws',
    clientTracking: false,
    maxPayload: MAX_MESSAGE_BYTES,
    verifyClient: ({ req }, decide) => decide(comesFromThisMachine(req), 403),
  });
  const server = createServer((request, response) => {
    response.writeHead(request.url === '/' ? 200 : 404, { 'content-type': 'text/plain; charset=utf-8' });
    response.end(
      'This is a WordQuizzle server. Run `wordquizzle` in a terminal to play; programs connect at /ws.\n',
    );
  });
  return server.on('upgrade', (request, socket, head) =>
    webSockets.handleUpgrade(request, socket, head, (webSocket) => {
      const connection = new Connection(
        socket,
        {
          write: (bytes) => webSocket.send(bytes),
          pause: () => webSocket.pause(),
          resume: () => webSocket.resume(),
          end: () => webSocket.close(),
        },
        accept,
      );
      webSocket.on('error', ignore);
      webSocket.on('message', (data: Buffer, isBinary) => {
        if (isBinary) connection.receive(data);
        else
          connection.closeWith(
            new QuizzleError('invalid-request', 'Frames travel in binary messages, not text.'),
          );
      });
    }),
  );
}

/** Browsers let any site open a WebSocket to loopback, and name that site in `Origin`. */
function comesFromThisMachine({ headers: { origin } }: IncomingMessage): boolean {
  return origin === undefined || (URL.canParse(origin) && isLoopback(new URL(origin).hostname));
}
