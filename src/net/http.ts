import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { QuizzleError } from '../protocol/errors.js';
import type { Caller, Callers } from './callers.js';
import { type Accept, Connection, ignore, PATIENCE_MS, SWEEP_MS } from './connection.js';

/** A message may hold several frames. */
const FRAMES_PER_MESSAGE = 16;
const MAX_PIPELINED = 8;
const PONG_BYTES = 6;

export interface Page {
  status: number;
  body: string | Buffer;
  headers?: Record<string, string>;
}

/** Answers a plain HTTP request. It must not reject. */
export type Pages = (request: IncomingMessage, caller: Caller) => Promise<Page>;

/** Frames in binary WebSocket messages at `/ws`, and `pages` elsewhere. */
export function createHttpServer(accept: Accept, pages: Pages, callers: Callers): Server {
  const webSockets = new WebSocketServer({
    noServer: true,
    path: '/ws',
    clientTracking: false,
    verifyClient: ({ req }, decide) => decide(callers.allowsOrigin(req), 403),
  });
  const timeouts = {
    headersTimeout: PATIENCE_MS,
    requestTimeout: PATIENCE_MS,
    connectionsCheckingInterval: SWEEP_MS,
  };
  const uses = new WeakMap<Duplex, { unanswered: number; idle?: NodeJS.Timeout }>();
  const server = createServer(timeouts, async (request, response) => {
    const { socket } = request;
    const use = uses.get(socket) ?? { unanswered: 0 };
    uses.set(socket, use);
    clearTimeout(use.idle);
    // Node holds every request that a client pipelines, and lets blank lines keep a connection open.
    if (++use.unanswered > MAX_PIPELINED) return void socket.destroy();
    response.on('close', () => {
      if (--use.unanswered === 0) use.idle = setTimeout(() => socket.destroy(), PATIENCE_MS).unref();
    });
    const { status, body, headers } = await pages(request, callers.ofRequest(request));
    response.writeHead(status, {
      'content-type': 'text/plain; charset=utf-8',
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-store',
      ...headers,
    });
    response.end(body);
  });
  server.timeout = PATIENCE_MS;
  return server.on('upgrade', (request, socket, head) => {
    const use = uses.get(socket);
    if (use?.unanswered) return void socket.destroy();
    clearTimeout(use?.idle);
    webSockets.handleUpgrade(request, socket, head, (webSocket) =>
      carry(webSocket, socket, callers.ofRequest(request), accept),
    );
  });
}

function carry(webSocket: WebSocket, socket: Duplex, caller: Caller, accept: Accept): void {
  // `ws` has one limit for all, and holds a message until it is whole. Ours depends on the login, so we count.
  let unfinishedBytes = 0;
  const wire = {
    write: (bytes: Buffer) => webSocket.send(bytes),
    pause: () => webSocket.pause(),
    resume: () => webSocket.resume(),
    end: () => webSocket.close(),
    ping: () => webSocket.ping(),
    isMidMessage: () => unfinishedBytes > 0,
  };
  const connection = new Connection(socket, wire, caller, accept);
  socket.prependListener('data', ({ length }: Buffer) => {
    const limit = FRAMES_PER_MESSAGE * connection.maxFrameBytes;
    // After a goodbye we read on, but must not keep what comes.
    if (unfinishedBytes > 2 * limit) socket.destroy();
    else if (unfinishedBytes > limit)
      connection.closeWith(new QuizzleError('too-large', `A message is over the limit of ${limit} bytes.`));
    unfinishedBytes += length;
  });
  webSocket.on('error', ignore);
  webSocket.on('pong', () => {
    unfinishedBytes = Math.max(0, unfinishedBytes - PONG_BYTES);
    connection.heard();
  });
  webSocket.on('ping', ({ length }) => {
    if (socket.writableNeedDrain) return;
    unfinishedBytes = Math.max(0, unfinishedBytes - PONG_BYTES - length);
  });
  webSocket.on('message', (data: Buffer, isBinary) => {
    unfinishedBytes = 0;
    if (isBinary) connection.receive(data);
    else
      connection.closeWith(
        new QuizzleError('invalid-request', 'Frames travel in binary messages, not text.'),
      );
  });
}
