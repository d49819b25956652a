import { createConnection, isIP, type Socket } from 'node:net';
import {
  type Address,
  DEFAULT_SERVER,
  formatAddress,
  isLoopback,
  parseAddress,
} from '../protocol/address.js';
import { QuizzleError } from '../protocol/errors.js';
import { fingerprintOf, parseFingerprint } from '../protocol/fingerprint.js';
import { Client, type ClientOptions } from './client.js';
import { CONNECT_TIMEOUT_MS, type Dial } from './connection.js';

export interface ServerIdentity {
  fingerprint: string;
  /** An authority that this machine trusts has signed it, for this name. */
  isCertified: boolean;
}

export interface ConnectOptions extends ClientOptions {
  /** The one certificate to accept. It turns TLS on for loopback too. */
  fingerprint?: string;
  /** With `udp`, TCP only fetches a key, and the connection itself runs over UDP. */
  transport?: 'tcp' | 'udp';
  /** Decides instead, and likewise turns TLS on. Without either, a server must be certified. */
  trust?(identity: ServerIdentity): boolean;
}

/** Connects to `HOST:PORT`, with TLS unless that is loopback. An online login then receives its invitations over UDP. */
export async function connect(
  server: string = DEFAULT_SERVER,
  options: ConnectOptions = {},
): Promise<Client> {
  const address = parseAddress(server);
  const { fingerprint } = options;
  const isPlain = isLoopback(address.host) && fingerprint === undefined && !options.trust;
  const trust =
    options.trust ??
    ((identity: ServerIdentity) =>
      fingerprint === undefined
        ? identity.isCertified
        : identity.fingerprint === parseFingerprint(fingerprint));

  let reached = address;
  const dial: Dial = async ({ receive, lost }) => {
    const socket = await (isPlain
      ? connected(createConnection(address), 'connect', address)
      : openTls(address, trust));
    // A name may have several addresses; datagrams go to the one that answered.
    reached = { host: socket.remoteAddress ?? address.host, port: address.port };
    socket.setNoDelay().on('data', receive).on('close', lost);
    return {
      isSecure: true,
      send: (bytes) => socket.write(bytes),
      close: () => socket.destroySoon(),
      // Loaded on demand: one-shot commands need neither UDP nor cryptography.
      openChannel: async (keys, invited) =>
        (await import('./udp.js')).openInvitationChannel(reached, keys, invited),
    };
  };
  const dialUdp: Dial = async (to) => (await import('./tunnel.js')).openTunnel(dial, () => reached, to);
  return Client.open(options.transport === 'udp' ? dialUdp : dial, options);
}

async function openTls(address: Address, trust: (identity: ServerIdentity) => boolean): Promise<Socket> {
  const tls = await import('node:tls');
  // `trust` decides, before a byte of ours is sent.
  const socket = tls.connect({
    ...address,
    servername: isIP(address.host) ? undefined : address.host,
    rejectUnauthorized: false,
  });
  await connected(socket, 'secureConnect', address);
  const identity = {
    fingerprint: fingerprintOf(socket.getPeerCertificate()),
    isCertified: socket.authorized,
  };
  if (trust(identity)) return socket;
  socket.destroy();
  throw new QuizzleError('untrusted-server', 'certificate-untrusted', {
    address: formatAddress(address),
    fingerprint: identity.fingerprint,
  });
}

function connected(socket: Socket, event: 'connect' | 'secureConnect', address: Address): Promise<Socket> {
  return new Promise((resolve, reject) => {
    let hasAnswered = false;
    const fail = () => {
      clearTimeout(timer);
      socket.destroy();
      const reason = hasAnswered ? 'no-tls-there' : 'no-server-there';
      reject(new QuizzleError('no-server', reason, { address: formatAddress(address) }));
    };
    const timer = setTimeout(fail, CONNECT_TIMEOUT_MS);
    socket.on('error', fail).once('connect', () => {
      hasAnswered = true;
    });
    socket.once(event, () => {
      clearTimeout(timer);
      resolve(socket);
    });
  });
}
