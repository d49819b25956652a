import type { IncomingMessage } from 'node:http';
import { BlockList, isIP, isIPv6, type Socket } from 'node:net';
import { TLSSocket } from 'node:tls';
import { quoted } from '../base/text.js';
import { isLoopback } from '../protocol/address.js';

/** Who is at the other end of a connection. */
export interface Caller {
  address: string;
  /** The connection is encrypted or local, so it may carry secrets. */
  isSecure: boolean;
  /** The client is on this machine, with no proxy between. */
  isLocal: boolean;
}

export interface TrustSettings {
  /** Addresses or ranges of proxies that end TLS for this server. */
  trustProxy?: string[];
  /** Treats this machine as any other, as when a port forwarder makes everyone look local. */
  requireTls?: boolean;
}

const FORWARDING_HEADERS = ['x-forwarded-for', 'x-forwarded-proto', 'x-real-ip', 'forwarded'];

/** Decides how far to trust each connection. */
export class Callers {
  readonly #proxies: BlockList | undefined;
  readonly #requireTls: boolean;

  constructor({ trustProxy = [], requireTls = false }: TrustSettings) {
    this.#requireTls = requireTls;
    this.#proxies = trustProxy.length > 0 ? rangesOf(trustProxy) : undefined;
  }

  isProxy(address: string): boolean {
    return this.#proxies?.check(address, isIPv6(address) ? 'ipv6' : 'ipv4') === true;
  }

  ofSocket(socket: Socket): Caller {
    const address = addressOf(socket);
    const isLocal = isLoopback(address) && !this.#requireTls;
    return { address, isLocal, isSecure: isLocal || socket instanceof TLSSocket || this.isProxy(address) };
  }

  ofRequest({ socket, headers }: IncomingMessage): Caller {
    const direct = this.ofSocket(socket);
    if (!FORWARDING_HEADERS.some((name) => name in headers)) {
      // Checking Host catches DNS rebinding, and a proxy on this machine that adds no forwarding header.
      const isLocal = direct.isLocal && isLoopback(hostnameOf(`//${headers.host}`));
      return { address: direct.address, isLocal, isSecure: isLocal || socket instanceof TLSSocket };
    }
    if (!this.isProxy(direct.address))
      return { ...direct, isLocal: false, isSecure: socket instanceof TLSSocket };
    // A proxy adds to the end of each header; what stands before that is the caller's own claim.
    const hops = listIn(headers['x-forwarded-for']).map(withoutPort).map(unmapped);
    const nearest = hops.findLast((hop) => !isIP(hop) || !this.isProxy(hop)) ?? '';
    const address = isIP(nearest) ? nearest : direct.address;
    return {
      address,
      isLocal: false,
      isSecure: /^(?:https|wss)$/i.test(listIn(headers['x-forwarded-proto']).at(-1) ?? ''),
    };
  }

  /** Browsers let any site open a WebSocket to any server, and name that site in `Origin`. */
  allowsOrigin(request: IncomingMessage): boolean {
    const { origin, host } = request.headers;
    if (origin === undefined) return true;
    if (!URL.canParse(origin)) return false;
    const caller = this.ofRequest(request);
    if (caller.isLocal) return isLoopback(hostnameOf(origin));
    const isRebound = !caller.isSecure && isLoopback(caller.address) && !isLoopback(hostnameOf(origin));
    return !isRebound && new URL(origin).host === host?.toLowerCase();
  }
}

export function addressOf({ remoteAddress = '' }: Socket): string {
  return unmapped(remoteAddress);
}

/** A socket that takes both families writes IPv4 as `::ffff:192.0.2.7`. */
export function unmapped(address: string): string {
  return address.replace(/^::ffff:(?=\d+\.)/i, '');
}

function withoutPort(hop: string): string {
  return hop.replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
}

/** The key under which limits count an address. For IPv6 it is the /64, since one home or school has all of that. */
export function networkOf(address: string): string {
  if (!address.includes(':')) return address;
  const [head = [], tail = []] = address.split('::').map((half) => half.split(':').filter(Boolean));
  const zeros = Array.from({ length: 8 - head.length - tail.length }, () => '0');
  return [...head, ...zeros, ...tail].slice(0, 4).join(':');
}

function hostnameOf(url: string): string {
  return URL.canParse(url, 'http://invalid') ? new URL(url, 'http://invalid').hostname : '';
}

function listIn(header: string | string[] | undefined): string[] {
  return String(header ?? '')
    .split(',')
    .map((each) => each.trim());
}

function rangesOf(ranges: string[]): BlockList {
  const list = new BlockList();
  for (const range of ranges) {
    const [address = '', bits] = range.split('/');
    const [family, allBits] = isIPv6(address) ? (['ipv6', 128] as const) : (['ipv4', 32] as const);
    if (!isIP(address) || (bits !== undefined && !(/^\d+$/.test(bits) && Number(bits) <= allBits)))
      throw new Error(`--trust-proxy takes addresses such as 127.0.0.1 or 10.0.0.0/8, not ${quoted(range)}.`);
    list.addSubnet(address, Number(bits ?? allBits), family);
  }
  return list;
}
