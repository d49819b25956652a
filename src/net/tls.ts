import type { Socket } from 'node:net';
import { createServer, type SecureContextOptions } from 'node:tls';
import { ignore, STALL_TIMEOUT_MS } from './connection.js';

/** No frame starts with this byte, as its length would be far over the limit; nor does an HTTP request. */
const TLS_HANDSHAKE = 0x16;

export type PortCertificates = Record<'game' | 'web', SecureContextOptions>;

export interface TlsAcceptor {
  accept(socket: Socket): void;
  /** Takes up the port's certificate as it is now. */
  renew(): void;
}

/** Lets one port speak both TLS and plain text: `handle` gets each socket, decrypted if its first byte asks for that. */
export function tlsOrPlain(
  certificates: PortCertificates,
  port: keyof PortCertificates,
  handle: (socket: Socket) => void,
): TlsAcceptor {
  const tls = createServer({ ...certificates[port], handshakeTimeout: STALL_TIMEOUT_MS }, handle);
  tls.on('tlsClientError', (_error, socket) => socket.destroy());
  return {
    accept(socket) {
      const timer = setTimeout(() => socket.destroy(), STALL_TIMEOUT_MS).unref();
      socket.on('error', ignore);
      socket.once('close', () => clearTimeout(timer));
      socket.once('data', (first) => {
        clearTimeout(timer);
        socket.pause().unshift(first);
        if (first[0] === TLS_HANDSHAKE) {
          tls.emit('connection', socket);
        } else {
          handle(socket);
          socket.resume();
        }
      });
    },
    renew: () => tls.setSecureContext(certificates[port]),
  };
}
