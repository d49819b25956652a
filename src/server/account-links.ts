import { isLoopback } from '../protocol/address.js';

/** The page's address for someone with an account. From another machine that needs HTTPS, on the port of the guests' plain HTTP. */
export function accountOrigin(guestOrigin: string): string {
  const needsHttps = guestOrigin.startsWith('http:') && !isLoopback(new URL(guestOrigin).hostname);
  return needsHttps ? guestOrigin.replace('http:', 'https:') : guestOrigin;
}

export function accountLink(guestOrigin: string, fragment: string): string {
  return `${accountOrigin(guestOrigin)}/#${fragment}`;
}
