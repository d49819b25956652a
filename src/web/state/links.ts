import { signal } from '@preact/signals';
import { isLoopback } from '../../protocol/address.js';

export const hash = signal(location.hash);
addEventListener('hashchange', () => {
  hash.value = location.hash;
});

/** Leaves no entry in the browser's history. */
export function replaceHash(next: string): void {
  history.replaceState(null, '', location.pathname + next);
  hash.value = next;
}

/** A link from the server, by the name under which this page reached it. */
export function forGuests(link: string): string {
  if (isLoopback(location.hostname)) return link;
  const { port, pathname, hash: fragment } = new URL(link);
  // Guests come by plain HTTP, which needs no certificate, unless a proxy stands in front.
  return (port === location.port ? `http://${location.host}` : location.origin) + pathname + fragment;
}
