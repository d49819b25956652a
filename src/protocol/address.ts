import { excerpt } from '../base/text.js';
import { QuizzleError } from './errors.js';

export const DEFAULT_HOST = '127.0.0.1';
export const DEFAULT_PORT = 7777;
export const DEFAULT_HTTP_PORT = 7780;

export interface Address {
  host: string;
  port: number;
}

export function formatAddress({ host, port }: Address): string {
  return host.includes(':') ? `[${host}]:${port}` : `${host}:${port}`;
}

export const DEFAULT_SERVER = formatAddress({ host: DEFAULT_HOST, port: DEFAULT_PORT });

/** Reads `HOST:PORT`, `[IPV6]:PORT` or `HOST`. */
export function parseAddress(text: string): Address {
  const parts = /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::(\d+))?$/i.exec(text.trim());
  const host = parts?.[1] ?? parts?.[2];
  const port = Number(parts?.[3] ?? DEFAULT_PORT);
  if (!host || port < 1 || port > 65_535) {
    throw new QuizzleError('invalid-request', 'bad-server-address', {
      text: excerpt(text),
      example: DEFAULT_SERVER,
    });
  }
  return { host: canonicalHost(host), port };
}

/** `localhost` resolves to IPv4 on some machines and IPv6 on others; both ends must agree. */
export function canonicalHost(host: string): string {
  return host.toLowerCase() === 'localhost' ? DEFAULT_HOST : host;
}

export function isLoopback(host: string): boolean {
  return /^(?:127(?:\.(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)){3}|::1|\[::1\])$/.test(canonicalHost(host));
}
