import { createSocket, type RemoteInfo } from 'node:dgram';
import { once } from 'node:events';
import { type AddressInfo, createServer, isIPv6, type Server } from 'node:net';
import { codeOf, type Log, messageOf } from '../base/failure.js';
import { formatAddress } from '../protocol/address.js';
import { type Accept, Connection, ignore } from './connection.js';
import { createHttpServer } from './http.js';

/** How often to pick again when the TCP port that the system offers is taken for UDP. */
const FREE_PORT_TRIES = 10;
const BACKLOG = 4096;

export type UdpAddress = Pick<RemoteInfo, 'address' | 'port'>;
export type SendDatagram = (datagram: Uint8Array, to: UdpAddress) => void;

export interface ListenOptions {
  host: string;
  port: number;
  httpPort: number;
  accept: Accept;
  receiveDatagram(datagram: Buffer, from: UdpAddress): void;
  log: Log;
}

export interface Listeners {
  port: number;
  httpPort: number;
  sendDatagram: SendDatagram;
  /** Stops listening. Open connections are their owner's to close. */
  close(): void;
}

/** Opens TCP and UDP on one port, and HTTP on another. */
export async function listen(options: ListenOptions, triesLeft = FREE_PORT_TRIES): Promise<Listeners> {
  const { host, accept, log } = options;
  const tcp = createServer({ noDelay: true }, (socket) => {
    const connection = new Connection(socket, socket, accept);
    socket.on('data', (bytes) => connection.receive(bytes));
  });
  const udp = createSocket(isIPv6(host) ? 'udp6' : 'udp4', options.receiveDatagram);
  const http = createHttpServer(accept);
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
    return { port, httpPort, sendDatagram, close };
  } catch (error) {
    close();
    const isTaken = codeOf(error) === 'EADDRINUSE';
    if (isTaken && wanted.port === 0 && triesLeft > 0) return listen(options, triesLeft - 1);
    const cause = isTaken ? 'another program is using it' : messageOf(error);
    const address = formatAddress({ host, port: wanted.port });
    throw new Error(`Cannot listen on ${address}: ${cause}. Choose another port with ${wanted.option}.`);
  }
}
