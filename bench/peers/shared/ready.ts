import type { AddressInfo } from 'node:net';

/** Tells the benchmark where this server listens. */
export function announce(server: { address(): AddressInfo | string | null }): void {
  const { port } = server.address() as AddressInfo;
  console.log(JSON.stringify({ port, httpPort: port }));
}
