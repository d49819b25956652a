import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { QuizzleError } from '../protocol/errors.js';
import type { Caller, Callers } from './callers.js';
import { type Accept, Connection, ignore, STALL_TIMEOUT_MS, SWEEP_MS } from './connection.js';
import { asWebSocketMessage, WEBSOCKET_HEADROOM } from './websocket-message.js';

/** A WebSocket message may be as long as this many frames of the largest size. */
const FRAMES_PER_MESSAGE = 16;
const MAX_PIPELINED = 8;
/** The header and mask of a client's ping or pong. */
const CONTROL_HEADER_BYTES = 6;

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
    headersTimeout: STALL_TIMEOUT_MS,
    requestTimeout: STALL_TIMEOUT_MS,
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
      if (--use.unanswered === 0) use.idle = setTimeout(() => socket.destroy(), STALL_TIMEOUT_MS).unref();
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
  server.timeout = STALL_TIMEOUT_MS;
  return server.on('upgrade', (request, socket, head) => {
    const use = uses.get(socket);
    if (use?.unanswered) return void socket.destroy();
    clearTimeout(use?.idle);
    webSockets.handleUpgrade(request, socket, head, (webSocket) =>
      serveWebSocket(webSocket, socket, callers.ofRequest(request), accept),
    );
  });
}

function serveWebSocket(webSocket: WebSocket, socket: Duplex, caller: Caller, accept: Accept): void {
  // `ws` buffers a message until it is whole, under one size limit for all clients. The limit here depends on
  // the login, so the bytes of the unfinished message are counted as they arrive.
  let unfinishedBytes = 0;
  const transport = {
    headroom: WEBSOCKET_HEADROOM,
    // Without compression `ws` queues nothing, so its pings and its closing keep their order with these writes.
    write: (bytes: Buffer) =>
      webSocket.readyState === webSocket.OPEN && socket.write(asWebSocketMessage(bytes)),
    pause: () => webSocket.pause(),
    resume: () => webSocket.resume(),
    end: () => webSocket.close(),
    ping: () => webSocket.ping(),
    isMidMessage: () => unfinishedBytes > 0,
  };
  const connection = new Connection(socket, transport, caller, accept);
  socket.prependListener('data', ({ length }: Buffer) => {
    const limit = FRAMES_PER_MESSAGE * connection.maxFrameBytes;
    // A closing connection is still read, and `ws` would go on buffering what it sends.
    if (unfinishedBytes > 2 * limit) socket.destroy();
    else if (unfinishedBytes > limit)
      connection.closeWith(new QuizzleError('too-large', 'websocket-message-too-long', { limit }));
    unfinishedBytes += length;
  });
  webSocket.on('error', ignore);
  webSocket.on('pong', () => {
    unfinishedBytes = Math.max(0, unfinishedBytes - CONTROL_HEADER_BYTES);
    connection.markAlive();
  });
  webSocket.on('ping', ({ length }) => {
    if (socket.writableNeedDrain) return;
    unfinishedBytes = Math.max(0, unfinishedBytes - CONTROL_HEADER_BYTES - length);
  });
  webSocket.on('message', (data: Buffer, isBinary) => {
    unfinishedBytes = 0;
    if (isBinary) connection.receive(data);
    else connection.closeWith(new QuizzleError('invalid-request', 'websocket-text-message'));
  });
}
