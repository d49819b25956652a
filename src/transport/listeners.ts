import { createSocket, type RemoteInfo } from 'node:dgram';
import { once } from 'node:events';
import { type AddressInfo, createServer, isIPv6, type Server, type Socket } from 'node:net';
import type { SecureContextOptions } from 'node:tls';
import { codeOf, type Log, messageOf } from '../base/failure.js';
import { formatAddress } from '../protocol/address.js';
import { QuizzleError } from '../protocol/errors.js';
import { encodeFrames } from '../protocol/frame.js';
import { ERROR } from '../protocol/messages.js';
import type { Callers } from './callers.js';
import { type Accept, Connection, GOODBYE_MS, ignore } from './connection.js';
import type { Gate } from './gate.js';
import { createHttpServer, type Pages } from './http.js';
import { type TlsDoor, tlsOrPlain } from './tls.js';

/** How often to pick again when the TCP port that the system offers is taken for UDP. */
const FREE_PORT_TRIES = 10;
const BACKLOG = 4096;
const FULL = new QuizzleError(
  'rate-limited',
  'The server has too many connections, in all or from your address.',
);
const TURNED_AWAY = {
  tcp: encodeFrames([{ type: ERROR, id: 0, payload: JSON.stringify(FULL) }]),
  http: 'HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n\r\n',
};

export type UdpAddress = Pick<RemoteInfo, 'address' | 'port'>;
export type SendDatagram = (datagram: Uint8Array, to: UdpAddress) => void;

export interface ListenOptions {
  host: string;
  port: number;
  httpPort: number;
  /** With one, both ports also speak TLS. */
  certificate: SecureContextOptions | undefined;
  callers: Callers;
  gate: Gate;
  accept: Accept;
  pages: Pages;
  receiveDatagram(datagram: Buffer, from: UdpAddress): void;
  log: Log;
}

export interface Listeners {
  port: number;
  httpPort: number;
  sendDatagram: SendDatagram;
  /** Stops listening. Open connections are their owner's to close. */
  close(): void;
  /** Then, once they have had time for a goodbye, drops those that are left. */
  hangUp(): void;
  renew(certificate: SecureContextOptions): void;
}

/** Opens TCP and UDP on one port, and HTTP on another. */
export async function listen(options: ListenOptions, triesLeft = FREE_PORT_TRIES): Promise<Listeners> {
  const { host, certificate, callers, gate, accept, log } = options;
  const doors: TlsDoor[] = [];
  const entrance = (handle: (socket: Socket) => void, refusal: Uint8Array | string) => {
    const door = certificate && tlsOrPlain(certificate, handle);
    if (door) doors.push(door);
    return (socket: Socket) => {
      if (!gate.admits(socket)) socket.on('error', ignore).write(refusal, () => socket.destroy());
      else if (door) door.take(socket);
      else handle(socket);
    };
  };
  const readFrames = (socket: Socket) => {
    const connection = new Connection(socket, socket, callers.ofSocket(socket), accept);
    socket.on('data', (bytes) => connection.receive(bytes));
  };
  const tcp = createServer({ noDelay: true }, entrance(readFrames, TURNED_AWAY.tcp));
  const udp = createSocket(isIPv6(host) ? 'udp6' : 'udp4', options.receiveDatagram);
  const http = createHttpServer(accept, options.pages, callers);
  // The HTTP server keeps its timeouts only if it does the listening itself, so the entrance goes in front of its handler.
  const [readHttp] = http.listeners('connection');
  http.removeAllListeners('connection').on(
    'connection',
    entrance((socket) => readHttp?.call(http, socket), TURNED_AWAY.http),
  );
  let isOpen = true;
  const close = () => {
    isOpen = false;
    for (const listener of [tcp, udp, http]) listener.close();
    http.closeAllConnections();
  };
  const listenOn = async (server: Server, port: number): Promise<number> => {
    await once(server.listen({ host, port, backlog: BACKLOG }), 'listening');
    return (server.address() as AddressInfo).port;
  };

  let wanted = { port: options.port, option: '--port' };
  try {
    const port = await listenOn(tcp, options.port);
    await once(udp.bind(port, host), 'listening');
    wanted = { port: options.httpPort, option: '--http-port' };
    const httpPort = await listenOn(http, options.httpPort);
    for (const listener of [tcp, udp, http])
      listener.on('error', (error) => log(`Network error: ${error.message}`));
    const sendDatagram: SendDatagram = (datagram, to) => {
      if (isOpen) udp.send(datagram, to.port, to.address, ignore);
    };
    return {
      port,
      httpPort,
      sendDatagram,
      close,
      hangUp: () => void setTimeout(() => gate.destroyAll(), GOODBYE_MS).unref(),
      renew(renewed) {
        for (const door of doors) door.renew(renewed);
      },
    };
  } catch (error) {
    close();
    const isTaken = codeOf(error) === 'EADDRINUSE';
    if (isTaken && wanted.port === 0 && triesLeft > 0) return listen(options, triesLeft - 1);
    const cause = isTaken ? 'another program is using it' : messageOf(error);
    const isBadHost = ['EADDRNOTAVAIL', 'ENOTFOUND', 'EAI_AGAIN'].includes(String(codeOf(error)));
    const advice = isBadHost
      ? 'Give --host an address of this machine'
      : `Choose another port with ${wanted.option}`;
    const address = formatAddress({ host, port: wanted.port });
    throw new Error(`Cannot listen on ${address}: ${cause}. ${advice}.`);
  }
}
