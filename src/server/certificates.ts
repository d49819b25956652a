import { unwatchFile, watchFile } from 'node:fs';
import type { Cancel, Clock } from '../base/clock.js';
import { type Log, messageOf } from '../base/failure.js';
import type { TrustSettings } from '../net/callers.js';
import { isLoopback } from '../protocol/address.js';
import {
  type Certificate,
  type CertificateStore,
  certificateFrom,
  isCurrent,
  newBrowserCertificate,
  readCertificate,
} from '../storage/certificate.js';
import { localHost, publicHosts } from './exposure.js';

const FILE_POLL_MS = 5000;
/** Often, so that the nodes of a cluster do not show different certificates for long. */
const RENEWAL_POLL_MS = 60_000;

export interface TlsSettings extends TrustSettings {
  /** Files in PEM. Without them, a server that needs TLS makes its own certificates. */
  tlsCert?: string;
  tlsKey?: string;
}

/** What each port shows. They differ only if the server made them. */
export interface Certificates {
  game: Certificate;
  web: Certificate;
  /** Calls `renewed` whenever `game` or `web` has been replaced. */
  watch(renewed: () => void): Cancel;
}

interface Services {
  store: CertificateStore;
  clock: Clock;
  date(): number;
  log: Log;
}

/** None for a server that only this machine can reach, unless it asks for TLS. */
export async function certificatesFor(
  host: string,
  { tlsCert, tlsKey, requireTls }: TlsSettings,
  services: Services,
): Promise<Certificates | undefined> {
  if (tlsCert) return adminsCertificates(tlsCert, tlsKey ?? tlsCert, services.log);
  if (tlsKey) throw new Error('--tls-key needs --tls-cert.');
  return isLoopback(host) && !requireTls ? undefined : ownCertificates(host, services);
}

/** The admin's files are read again whenever they change. */
function adminsCertificates(certFile: string, keyFile: string, log: Log): Certificates {
  const first = readCertificate(certFile, keyFile);
  const certificates = { game: first, web: first, watch };
  function watch(renewed: () => void): Cancel {
    const reread = () => {
      try {
        certificates.game = certificates.web = readCertificate(certFile, keyFile);
        renewed();
        const { fingerprint } = certificates.game;
        log('The certificate was read again.', { level: 'info', event: 'certificate', fingerprint });
      } catch (error) {
        log(`${messageOf(error)}. The one before stays in use.`, { event: 'certificate' });
      }
    };
    const files = new Set([certFile, keyFile]);
    for (const file of files) watchFile(file, { interval: FILE_POLL_MS, persistent: false }, reread);
    return () => {
      for (const file of files) unwatchFile(file, reread);
    };
  }
  return certificates;
}

/** Terminals pin one certificate for good, while browsers need one that is renewed. So each port has its own. */
async function ownCertificates(host: string, { store, clock, date, log }: Services): Promise<Certificates> {
  const hosts = () => [...new Set(['localhost', localHost(host), ...publicHosts(host)])];
  const game = await store.pinned(hosts());
  let shown = '';

  /** Brings `shown` up to date. A full disk does not stop that: the certificate is stored at a later try. */
  const refresh = async (): Promise<Certificate> => {
    const stored = await store.forBrowsers();
    if (isCurrent(stored, game.key, date())) {
      shown = stored;
    } else {
      const isDue = !isCurrent(shown, game.key, date());
      const made = isDue ? await newBrowserCertificate(hosts(), game.key, date()) : shown;
      shown = await store.replaceForBrowsers(stored, made).catch((error) => {
        if (isDue)
          log(`Cannot keep the browsers' certificate: ${messageOf(error)}`, { event: 'certificate' });
        return made;
      });
    }
    return certificateFrom(Buffer.from(shown), game.key);
  };

  const certificates = { game, web: await refresh(), watch };
  function watch(renewed: () => void): Cancel {
    const check = async () => {
      cancel = clock.after(RENEWAL_POLL_MS, check);
      // A cluster's store may be down just now, which is logged elsewhere.
      const web = await refresh().catch(() => certificates.web);
      if (web.fingerprint === certificates.web.fingerprint) return;
      certificates.web = web;
      renewed();
      log(`The browsers' certificate was renewed. Its SHA-256 fingerprint is ${web.fingerprint}.`, {
        level: 'warn',
        event: 'certificate',
        browserFingerprint: web.fingerprint,
      });
    };
    let cancel = clock.after(RENEWAL_POLL_MS, check);
    return () => cancel();
  }
  return certificates;
}
