import { randomUUID, X509Certificate } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { join } from 'node:path';
import { createSecureContext } from 'node:tls';
import { DAY_MS } from '../base/clock.js';
import { messageOf } from '../base/failure.js';
import { fingerprintOf } from '../protocol/fingerprint.js';
import { OWNER_ONLY, syncFolder } from './folder/disk.js';
import { OWN_CERTIFICATE_FILE } from './folder/file-names.js';

/** Players pin the certificate, so a renewal would alarm them all. */
const LIFETIME_MS = 20 * 365 * DAY_MS;

export interface Certificate {
  cert: Buffer;
  key: Buffer;
  fingerprint: string;
  /** The host names that it is for. */
  names: string[];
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

/** The data folder's self-signed certificate, which is made the first time. */
export async function ownCertificate(folder: string, hosts: string[]): Promise<Certificate> {
  const path = join(folder, OWN_CERTIFICATE_FILE);
  if (!existsSync(path)) {
    writeFileSync(`${path}.tmp`, await newCertificate(hosts), { mode: OWNER_ONLY, flush: true });
    renameSync(`${path}.tmp`, path);
    syncFolder(folder);
  }
  return readCertificate(path);
}

/** Returns a self-signed certificate and its key, in PEM. */
export async function newCertificate(hosts: string[]): Promise<string> {
  const { generate } = await import('selfsigned');
  const altNames = hosts.map((host) =>
    isIP(host) ? { type: 7 as const, ip: host } : { type: 2 as const, value: host },
  );
  // A trust store finds certificates by name, and would hold only one of two that share it.
  const made = await generate([{ name: 'commonName', value: `WordQuizzle ${randomUUID().slice(0, 8)}` }], {
    keyType: 'ec',
    algorithm: 'sha256',
    notBeforeDate: new Date(Date.now() - DAY_MS),
    notAfterDate: new Date(Date.now() + LIFETIME_MS),
    extensions: [
      { name: 'basicConstraints', cA: false },
      { name: 'extKeyUsage', serverAuth: true },
      { name: 'subjectAltName', altNames },
    ],
  });
  return `${made.cert.trim()}\n${made.private.trim()}\n`;
}
