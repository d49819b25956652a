import { isLoopback } from '../../protocol/address.js';
import type { LoginCard } from '../../protocol/classes.js';
import { tabStorage } from './storage.js';

// The server gives a card only once, so the tab keeps it until it is printed. Logging out clears it.

const slotOf = (classId: string) => `cards ${classId}`;

export function newCardsOf(classId: string): LoginCard[] {
  return JSON.parse(tabStorage.getItem(slotOf(classId)) ?? '[]');
}

/** The latest come first, so that the first page that is printed has them. */
export function keepCards(classId: string, cards: LoginCard[]): void {
  forgetCards(classId, cards);
  tabStorage.setItem(slotOf(classId), JSON.stringify([...cards, ...newCardsOf(classId)]));
}

export function forgetCards(classId: string, pupils: { name: string }[]): void {
  const kept = newCardsOf(classId).filter((card) => !pupils.some(({ name }) => name === card.name));
  tabStorage.setItem(slotOf(classId), JSON.stringify(kept));
}

/** A link from the server, by the address at which the teacher reached it, unless only this machine knows that one. */
export function forPupils(link: string): string {
  const { hostname, hash } = new URL(link);
  return isLoopback(location.hostname) && !isLoopback(hostname) ? link : `${location.origin}/${hash}`;
}
