import { createSocket } from 'node:dgram';
import { isIPv6 } from 'node:net';
import { type Address, formatAddress } from '../protocol/address.js';
import { errorFrom, QuizzleError } from '../protocol/errors.js';
import { ERROR, type Reply } from '../protocol/messages.js';
import { decodePayload } from '../protocol/payload.js';
import { Tunnel } from '../protocol/tunnel.js';
import { ClientConnection, CONNECT_TIMEOUT_MS, type Dial, type Transport } from './connection.js';

const GOODBYE_MS = 1000;

/** Uses TCP for one request, which fetches the tunnel's key. All else, from the login on, goes over UDP. */
export async function openTunnel(
  dialTcp: Dial,
  reached: () => Address,
  { receive, lost }: Parameters<Dial>[0],
): Promise<Transport> {
  const keys = await keysFrom(dialTcp);
  const server = reached();
  const socket = createSocket(isIPv6(server.host) ? 'udp6' : 'udp4');
  // An error is one more lost datagram.
  socket.on('error', () => {});
  await new Promise<void>((resolve) => socket.connect(server.port, server.host, resolve));
  const tunnel = new Tunnel(
    keys,
    'client',
    (datagram) => tunnel.destroyed || socket.send(datagram, () => {}),
  );
  socket.on('message', (datagram) => tunnel.receive(datagram));
  tunnel.on('error', () => {}).once('close', () => socket.close());
  const close = () => {
    tunnel.end();
    setTimeout(() => tunnel.destroy(), GOODBYE_MS).unref();
  };

  const transport: Transport = { isSecure: true, send: (bytes) => tunnel.write(bytes), close };
  await checkAnswers(tunnel, transport, server);
  tunnel.on('data', receive).on('end', lost).on('close', lost);
  return transport;
}

async function keysFrom(dialTcp: Dial): Promise<Reply<'tunnel'>> {
  const connection = await ClientConnection.open(dialTcp, { event() {}, ended() {} });
  try {
    const { type, payload } = await connection.exchange('tunnel', {});
    if (type === ERROR) throw errorFrom(decodePayload(payload));
    return decodePayload(payload) as Reply<'tunnel'>;
  } finally {
    connection.end(new QuizzleError('connection-lost', 'connection-closed'));
  }
}

/** Pings through the tunnel, so that a firewall that drops UDP is named at once, not taken for a slow server. */
async function checkAnswers(tunnel: Tunnel, transport: Transport, server: Address): Promise<void> {
  const probe = await ClientConnection.open(
    async ({ receive }) => {
      tunnel.on('data', receive);
      return { ...transport, close: () => tunnel.off('data', receive) };
    },
    { event() {}, ended() {} },
  );
  const silence = new QuizzleError('no-server', 'no-udp-there', { address: formatAddress(server) });
  const timer = setTimeout(() => probe.end(silence), CONNECT_TIMEOUT_MS);
  try {
    await probe.exchange('ping', {});
  } catch (error) {
    tunnel.destroy();
    throw error;
  } finally {
    clearTimeout(timer);
    probe.end(silence);
  }
}
