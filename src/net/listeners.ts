import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { type AddressInfo, createServer, isIPv6, type Server, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, type Log, messageOf } from '../base/failure.js';
import { formatAddress } from '../protocol/address.js';
import {
  type Datagrams,
  newUdpKeys,
  type SendDatagram,
  type UdpAddress,
  type UdpKeys,
} from '../protocol/datagram.js';
import { encodeFrames } from '../protocol/frame-buffer.js';
import { ERROR } from '../protocol/messages.js';
import { addressOf, type Caller, type Callers } from './callers.js';
import { type Accept, CLOSE_GRACE_MS, Connection, ignore } from './connection.js';
import { type ConnectionLimit, TOO_MANY_CONNECTIONS } from './connection-limit.js';
import { createHttpServer, type Pages } from './http.js';
import { type PortCertificates, type TlsAcceptor, tlsOrPlain } from './tls.js';
import { Tunnels } from './tunnels.js';

/** How often to pick again when the TCP port that the system offers is taken for UDP. */
const FREE_PORT_TRIES = 10;
const BACKLOG = 4096;
const POLL_MS = 20;
/** Past this much silence the kernel probes the other end, and gives it up after about ten seconds more. */
const KEEP_ALIVE_MS = 15_000;
const REFUSALS = {
  tcp: encodeFrames([{ type: ERROR, id: 0, payload: JSON.stringify(TOO_MANY_CONNECTIONS) }]),
  http: 'HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n\r\n',
};

/** Wraps the sending and receiving of datagrams, so that a cluster can pass them between its nodes. */
export type Relay = (send: SendDatagram, receive: SendDatagram) => Datagrams & { receive: SendDatagram };

const DIRECT: Relay = (send, receive) => ({ send, receive, newKeys: newUdpKeys });

export interface ListenOptions {
  host: string;
  port: number;
  httpPort: number;
  /** With certificates, both ports also speak TLS. */
  certificates: PortCertificates | undefined;
  callers: Callers;
  connectionLimit: ConnectionLimit;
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
  /** Stops accepting connections, and leaves the open ones for the server to close. */
  close(): void;
  /** After `close`: gives the remaining connections time to deliver their last frames, then destroys them. */
  dropConnections(): Promise<void>;
  /** Takes up `certificates` after one of them was replaced. */
  renew(): void;
}

/** Opens TCP and UDP on one port, and HTTP on another. */
export async function listen(options: ListenOptions, triesLeft = FREE_PORT_TRIES): Promise<Listeners> {
  const { host, certificates, callers, connectionLimit, accept, relay = DIRECT, log } = options;
  const acceptors: TlsAcceptor[] = [];
  const onConnection = (
    port: keyof PortCertificates,
    handle: (socket: Socket) => void,
    refusal: Uint8Array | string,
  ) => {
    const acceptor = certificates && tlsOrPlain(certificates, port, handle);
    if (acceptor) acceptors.push(acceptor);
    return (socket: Socket) => {
      socket.setKeepAlive(true, KEEP_ALIVE_MS);
      if (!connectionLimit.admits(socket, addressOf(socket)))
        socket.on('error', ignore).write(refusal, () => socket.destroy());
      else if (acceptor) acceptor.accept(socket);
      else handle(socket);
    };
  };
  const readFrames = (socket: Socket) => {
    const connection = new Connection(socket, socket, callers.ofSocket(socket), accept);
    socket.on('data', connection.receive.bind(connection));
  };
  const tcp = createServer({ noDelay: true }, onConnection('game', readFrames, REFUSALS.tcp));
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
    if (!tunnels.receive(datagram, from)) options.receiveDatagram(datagram, from);
  });
  const tunnels = new Tunnels(connectionLimit, accept, datagrams);
  const http = createHttpServer(accept, options.pages, callers);
  // The HTTP server keeps its timeouts only if it does the listening itself, so `onConnection` goes in front of its handler.
  const [readHttp] = http.listeners('connection');
  http.removeAllListeners('connection').on(
    'connection',
    onConnection('web', (socket) => readHttp?.call(http, socket), REFUSALS.http),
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
      async dropConnections() {
        // The UDP socket stays open for closing tunnels, which may have to resend their last frames.
        for (let waited = 0; tunnels.size > 0 && waited < CLOSE_GRACE_MS; waited += POLL_MS)
          await sleep(POLL_MS);
        closeUdp();
        setTimeout(() => connectionLimit.destroyAll(), CLOSE_GRACE_MS).unref();
      },
      renew() {
        for (const acceptor of acceptors) acceptor.renew();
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
