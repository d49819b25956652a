import { createConnection } from 'node:net';
import { DEFAULT_SERVER, formatAddress, isLoopback, parseAddress } from '../protocol/address.js';
import { QuizzleError } from '../protocol/errors.js';
import { Client } from './client.js';

/** Connects to `HOST:PORT` over TCP. An online login then receives its invitations over UDP. */
export async function connect(server: string = DEFAULT_SERVER): Promise<Client> {
  const address = parseAddress(server);
  if (!isLoopback(address.host)) {
    throw new QuizzleError(
      'invalid-request',
      `${address.host} is another machine, and without TLS your password would travel in the clear. ` +
        'Forward the port over SSH and connect to 127.0.0.1.',
    );
  }
  const socket = createConnection({ ...address, noDelay: true });
  await new Promise((resolve, reject) => {
    socket.once('connect', resolve);
    socket.on('error', () =>
      reject(new QuizzleError('no-server', `No server at ${formatAddress(address)}.`)),
    );
  });
  const client = new Client(
    { send: (bytes) => socket.write(bytes), close: () => socket.destroySoon() },
    // Loaded on demand: one-shot commands need neither UDP nor cryptography.
    async (keys, invited) => (await import('./udp.js')).openInvitationChannel(address, keys, invited),
  );
  socket.on('data', (bytes) => client.receive(bytes));
  socket.on('close', () => client.disconnected());
  return client;
}
