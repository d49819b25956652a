import { unwatchFile, watchFile } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { type Log, messageOf } from '../base/failure.js';
import type { TrustSettings } from '../net/callers.js';
import { DEFAULT_HOST, isLoopback } from '../protocol/address.js';
import { type Certificate, readCertificate } from '../storage/certificate.js';

const RENEWAL_POLL_MS = 5000;

export interface TlsSettings extends TrustSettings {
  /** Files in PEM. Without them, a server that needs TLS makes its own certificate. */
  tlsCert?: string;
  tlsKey?: string;
}

/** Where other machines can reach a server that listens on `host`, IPv4 first. */
export function publicHosts(host: string): string[] {
  if (host !== '0.0.0.0' && host !== '::') return [host];
  return Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ internal, family, scopeid }) => !internal && !scopeid && (family === 'IPv4' || host === '::'))
    .sort((a, b) => a.family.localeCompare(b.family))
    .map(({ address }) => address);
}

/** Where this machine reaches a server that listens on `host`. */
export function localHost(host: string): string {
  return host === '0.0.0.0' || host === '::' ? DEFAULT_HOST : host;
}

/** None for a server that only this machine can reach, unless it asks for TLS. */
export async function certificateFor(
  host: string,
  own: (hosts: string[]) => Promise<Certificate>,
  settings: TlsSettings,
): Promise<Certificate | undefined> {
  const { tlsCert, tlsKey, requireTls } = settings;
  if (tlsCert) return readCertificate(tlsCert, tlsKey);
  if (tlsKey) throw new Error('--tls-key needs --tls-cert.');
  if (isLoopback(host) && !requireTls) return undefined;
  return own(['localhost', localHost(host), ...publicHosts(host)]);
}

/** Takes up the admin's certificate whenever it is renewed. Returns the way to stop. */
export function watchRenewals(
  { tlsCert, tlsKey }: TlsSettings,
  renew: (certificate: Certificate) => void,
  log: Log,
): () => void {
  if (!tlsCert) return () => {};
  const reread = () => {
    try {
      const certificate = readCertificate(tlsCert, tlsKey);
      renew(certificate);
      log('The certificate was read again.', {
        level: 'info',
        event: 'certificate',
        fingerprint: certificate.fingerprint,
      });
    } catch (error) {
      log(`${messageOf(error)}. The one before stays in use.`, { event: 'certificate' });
    }
  };
  const files = new Set([tlsCert, tlsKey ?? tlsCert]);
  for (const file of files) watchFile(file, { interval: RENEWAL_POLL_MS, persistent: false }, reread);
  return () => {
    for (const file of files) unwatchFile(file, reread);
  };
}
