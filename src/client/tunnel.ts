import { createSocket } from 'node:dgram';
import { isIPv6 } from 'node:net';
import { type Address, formatAddress } from '../protocol/address.js';
import { errorFrom, QuizzleError } from '../protocol/errors.js';
import { ERROR, type Reply } from '../protocol/messages.js';
import { decodePayload } from '../protocol/payload.js';
import { Tunnel } from '../protocol/tunnel.js';
import { CONNECT_TIMEOUT_MS, type Dial, Line, type Link } from './connection.js';

const GOODBYE_MS = 1000;

/** Uses TCP for one request, which fetches the tunnel's key. All else, from the login on, goes over UDP. */
export async function openTunnel(
  dialTcp: Dial,
  reached: () => Address,
  { receive, lost }: Parameters<Dial>[0],
): Promise<Link> {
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

  const link: Link = { isSecure: true, send: (bytes) => tunnel.write(bytes), close };
  await checkAnswers(tunnel, link, server);
  tunnel.on('data', receive).on('end', lost).on('close', lost);
  return link;
}

async function keysFrom(dialTcp: Dial): Promise<Reply<'tunnel'>> {
  const line = await Line.open(dialTcp, { event() {}, ended() {} });
  try {
    const { type, payload } = await line.exchange('tunnel', {});
    if (type === ERROR) throw errorFrom(decodePayload(payload));
    return decodePayload(payload) as Reply<'tunnel'>;
  } finally {
    line.end(new QuizzleError('connection-lost', 'The connection was closed.'));
  }
}

/** So that a firewall is named at once, and is not taken for a slow server. */
async function checkAnswers(tunnel: Tunnel, link: Link, server: Address): Promise<void> {
  const probe = await Line.open(
    async ({ receive }) => {
      tunnel.on('data', receive);
      return { ...link, close: () => tunnel.off('data', receive) };
    },
    { event() {}, ended() {} },
  );
  const silence = new QuizzleError(
    'no-server',
    `${formatAddress(server)} answers over TCP, but not over UDP.`,
  );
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
