import { createPrivateKey, createPublicKey, randomUUID, X509Certificate } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { join } from 'node:path';
import { createSecureContext } from 'node:tls';
import { DAY_MS } from '../base/clock.js';
import { messageOf } from '../base/failure.js';
import { fingerprintOf } from '../protocol/fingerprint.js';
import { OWNER_ONLY, syncFolder } from './folder/disk.js';
import { OWN_CERTIFICATE_FILE } from './folder/file-names.js';
import { renamePatiently } from './folder/rename.js';

/** Terminals pin the game port's certificate, so it is never renewed. */
const PINNED_LIFETIME_MS = 20 * 365 * DAY_MS;
/** Apple's systems refuse a certificate that lasts more than 825 days. */
const BROWSER_LIFETIME_MS = 800 * DAY_MS;
const RENEWAL_MARGIN_MS = 30 * DAY_MS;
const BROWSER_CERTIFICATE_FILE = 'browser.crt';

export interface Certificate {
  cert: Buffer;
  key: Buffer;
  fingerprint: string;
  /** The host names that it is for. */
  names: string[];
}

/** Where a server keeps the certificates that it makes: in its data folder, or in a cluster's store. */
export interface CertificateStore {
  /** The game port's certificate, which is made the first time. */
  pinned(hosts: string[]): Promise<Certificate>;
  /** The browsers' certificate in PEM, or an empty string. It shares the pinned one's key. */
  forBrowsers(): Promise<string>;
  /** Returns what is stored afterwards, which is another node's certificate if that replaced `former` first. */
  replaceForBrowsers(former: string, renewed: string): Promise<string>;
}

export function readCertificate(certFile: string, keyFile = certFile): Certificate {
  try {
    return certificateFrom(readFileSync(certFile), readFileSync(keyFile));
  } catch (error) {
    const files = [...new Set([certFile, keyFile])].join(' and ');
    throw new Error(`Cannot use ${files} as a certificate and its key, in PEM: ${messageOf(error)}`);
  }
}

export function certificateFrom(cert: Buffer, key = cert): Certificate {
  createSecureContext({ cert, key });
  const parsed = new X509Certificate(cert);
  const names = parsed.subjectAltName?.match(/(?<=DNS:)[\w-]+(?:\.[\w-]+)+/g) ?? [];
  return { cert, key, fingerprint: fingerprintOf(parsed), names };
}

export function certificatesIn(folder: string): CertificateStore {
  const pinnedPath = join(folder, OWN_CERTIFICATE_FILE);
  const browsersPath = join(folder, BROWSER_CERTIFICATE_FILE);
  const write = async (path: string, pem: string) => {
    writeFileSync(`${path}.tmp`, pem, { mode: OWNER_ONLY, flush: true });
    await renamePatiently(`${path}.tmp`, path);
    syncFolder(folder);
    return pem;
  };
  return {
    async pinned(hosts) {
      if (!existsSync(pinnedPath)) await write(pinnedPath, await newCertificate(hosts));
      return readCertificate(pinnedPath);
    },
    forBrowsers: async () => (existsSync(browsersPath) ? readFileSync(browsersPath, 'utf8') : ''),
    replaceForBrowsers: (_former, renewed) => write(browsersPath, renewed),
  };
}

/** Whether `pem` is a certificate for this key that has begun and is not near its end. */
export function isCurrent(pem: string, key: Buffer, date: number): boolean {
  try {
    const parsed = new X509Certificate(pem);
    return (
      parsed.checkPrivateKey(createPrivateKey(key)) &&
      Date.parse(parsed.validFrom) <= date &&
      date < Date.parse(parsed.validTo) - RENEWAL_MARGIN_MS
    );
  } catch {
    return false;
  }
}

/** Returns a self-signed certificate and its new key, in PEM. */
export async function newCertificate(hosts: string[]): Promise<string> {
  const made = await selfSign(hosts, Date.now(), PINNED_LIFETIME_MS);
  return `${made.cert.trim()}\n${made.private.trim()}\n`;
}

/** Returns a self-signed certificate for `key`, in PEM and without the key. */
export async function newBrowserCertificate(hosts: string[], key: Buffer, date: number): Promise<string> {
  const publicKey = createPublicKey(createPrivateKey(key));
  const made = await selfSign(hosts, date, BROWSER_LIFETIME_MS, {
    keyType: publicKey.asymmetricKeyType === 'rsa' ? 'rsa' : 'ec',
    keyPair: {
      privateKey: String(key),
      publicKey: String(publicKey.export({ type: 'spki', format: 'pem' })),
    },
  });
  return `${made.cert.trim()}\n`;
}

async function selfSign(hosts: string[], date: number, lifetimeMs: number, keyOptions = {}) {
  const { generate } = (await import('selfsigned')).default;
  const altNames = hosts.map((host) =>
    isIP(host) ? { type: 7 as const, ip: host } : { type: 2 as const, value: host },
  );
  // A trust store finds certificates by name, and would hold only one of two that share it.
  return generate([{ name: 'commonName', value: `WordQuizzle ${randomUUID().slice(0, 8)}` }], {
    keyType: 'ec',
    ...keyOptions,
    algorithm: 'sha256',
    notBeforeDate: new Date(date - DAY_MS),
    notAfterDate: new Date(date + lifetimeMs),
    extensions: [
      { name: 'basicConstraints', cA: false },
      { name: 'extKeyUsage', serverAuth: true },
      { name: 'subjectAltName', altNames },
    ],
  });
}
