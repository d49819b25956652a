import { computed, signal } from '@preact/signals';
import { isLoopback } from '../../protocol/address.js';

export const hash = signal(location.hash);
addEventListener('hashchange', () => {
  hash.value = location.hash;
});

/** The screens that have an address of their own, `#SCREEN=ID`, so that a reload keeps them. */
export type LinkedScreen =
  | 'homework'
  | 'assign'
  | 'assignment'
  | 'pupil'
  | 'worksheet'
  | 'class'
  | 'invite'
  | 'cards'
  | 'join'
  | 'import'
  | 'revise'
  | 'daily'
  | 'watch'
  | 'report'
  | 'results';

let lastTab = '';
/** The tab that is open, or that lies under a linked screen. */
export const tabHash = computed(() => {
  if (!hash.value.includes('=')) lastTab = hash.value;
  return lastTab;
});

export function linkTo(screen: LinkedScreen, id: string): string {
  return `#${screen}=${encodeURIComponent(id)}`;
}

export function linkedId(screen: LinkedScreen): string | undefined {
  return new URLSearchParams(hash.value.slice(1)).get(screen) || undefined;
}

/** Leaves no entry in the browser's history. */
export function replaceHash(next: string): void {
  history.replaceState(null, '', location.pathname + next);
  hash.value = next;
}

/** Goes to the first screen. */
export function resetAddress(): void {
  history.replaceState(null, '', '/');
  lastTab = '';
  hash.value = '';
}

export function closeLink(screen: LinkedScreen): void {
  if (linkedId(screen)) replaceHash(tabHash.value);
}

/** The code in a room's link, `/CODE-KEY`. */
export function linkedRoom(): string {
  return location.pathname.slice(1).toUpperCase().split('-')[0] as string;
}

/** A link from the server, by the name under which this page reached it. */
export function forGuests(link: string): string {
  if (isLoopback(location.hostname)) return link;
  const { port, pathname, hash: fragment } = new URL(link);
  // Guests come by plain HTTP, which needs no certificate, unless a proxy stands in front.
  return (port === location.port ? `http://${location.host}` : location.origin) + pathname + fragment;
}
