import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { type AddressInfo, createServer, isIPv6, type Server, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SecureContextOptions } from 'node:tls';
import { codeOf, type Log, messageOf } from '../base/failure.js';
import { formatAddress } from '../protocol/address.js';
import {
  type Datagrams,
  newUdpKeys,
  type SendDatagram,
  type UdpAddress,
  type UdpKeys,
} from '../protocol/datagram.js';
import { encodeFrames } from '../protocol/frame.js';
import { ERROR } from '../protocol/messages.js';
import { addressOf, type Caller, type Callers } from './callers.js';
import { type Accept, Connection, GOODBYE_MS, ignore } from './connection.js';
import { type Gate, TOO_MANY_CONNECTIONS } from './gate.js';
import { createHttpServer, type Pages } from './http.js';
import { type TlsDoor, tlsOrPlain } from './tls.js';
import { Tunnels } from './tunnels.js';

/** How often to pick again when the TCP port that the system offers is taken for UDP. */
const FREE_PORT_TRIES = 10;
const BACKLOG = 4096;
const LOOK_MS = 20;
/** Past this much silence the kernel probes the other end, and gives it up after about ten seconds more. */
const KEEP_ALIVE_MS = 15_000;
const TURNED_AWAY = {
  tcp: encodeFrames([{ type: ERROR, id: 0, payload: JSON.stringify(TOO_MANY_CONNECTIONS) }]),
  http: 'HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n\r\n',
};

/** Stands between the UDP socket and the server, and gives each a stand-in for the other. */
export type Relay = (send: SendDatagram, receive: SendDatagram) => Datagrams & { receive: SendDatagram };

const DIRECT: Relay = (send, receive) => ({ send, receive, newKeys: newUdpKeys });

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
  relay?: Relay;
  log: Log;
}

export interface Listeners {
  port: number;
  httpPort: number;
  datagrams: Datagrams;
  openTunnel(caller: Caller): UdpKeys;
  /** Stops listening. Open connections are their owner's to close. */
  close(): void;
  /** Then, once they have had time for a goodbye, drops those that are left. */
  hangUp(): Promise<void>;
  renew(certificate: SecureContextOptions): void;
}

/** Opens TCP and UDP on one port, and HTTP on another. */
export async function listen(options: ListenOptions, triesLeft = FREE_PORT_TRIES): Promise<Listeners> {
  const { host, certificate, callers, gate, accept, relay = DIRECT, log } = options;
  const doors: TlsDoor[] = [];
  const entrance = (handle: (socket: Socket) => void, refusal: Uint8Array | string) => {
    const door = certificate && tlsOrPlain(certificate, handle);
    if (door) doors.push(door);
    return (socket: Socket) => {
      socket.setKeepAlive(true, KEEP_ALIVE_MS);
      if (!gate.admits(socket, addressOf(socket)))
        socket.on('error', ignore).write(refusal, () => socket.destroy());
      else if (door) door.take(socket);
      else handle(socket);
    };
  };
  const readFrames = (socket: Socket) => {
    const connection = new Connection(socket, socket, callers.ofSocket(socket), accept);
    socket.on('data', connection.receive.bind(connection));
  };
  const tcp = createServer({ noDelay: true }, entrance(readFrames, TURNED_AWAY.tcp));
  const udp = createSocket(isIPv6(host) ? 'udp6' : 'udp4', (datagram, from) =>
    datagrams.receive(datagram, from),
  );
  let isUdpOpen = true;
  const sendDatagram: SendDatagram = (datagram, to) => {
    if (isUdpOpen) udp.send(datagram, to.port, to.address, ignore);
  };
  const closeUdp = () => {
    if (isUdpOpen) udp.close();
    isUdpOpen = false;
  };
  const datagrams = relay(sendDatagram, (datagram, from) => {
    if (!tunnels.take(datagram, from)) options.receiveDatagram(datagram, from);
  });
  const tunnels = new Tunnels(gate, accept, datagrams);
  const http = createHttpServer(accept, options.pages, callers);
  // The HTTP server keeps its timeouts only if it does the listening itself, so the entrance goes in front of its handler.
  const [readHttp] = http.listeners('connection');
  http.removeAllListeners('connection').on(
    'connection',
    entrance((socket) => readHttp?.call(http, socket), TURNED_AWAY.http),
  );
  const close = () => {
    for (const listener of [tcp, http]) listener.close();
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
    return {
      port,
      httpPort,
      datagrams,
      openTunnel: (caller) => tunnels.open(caller),
      close,
      async hangUp() {
        // The last words of a tunnel go through our one socket, and may have to be repeated.
        for (let waited = 0; tunnels.size > 0 && waited < GOODBYE_MS; waited += LOOK_MS) await sleep(LOOK_MS);
        closeUdp();
        setTimeout(() => gate.destroyAll(), GOODBYE_MS).unref();
      },
      renew(renewed) {
        for (const door of doors) door.renew(renewed);
      },
    };
  } catch (error) {
    close();
    closeUdp();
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
