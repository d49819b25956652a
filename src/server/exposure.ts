import { networkInterfaces } from 'node:os';
import { DEFAULT_HOST } from '../protocol/address.js';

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
