import { randomInt, randomUUID } from 'node:crypto';
import { LINK_KEY_LENGTH } from '../protocol/codes.js';

/** Letters and digits, without those that look alike on a blackboard. Each is worth about 4.9 bits. */
const LETTERS = 'ABCDEFGHJKMNPQRSTUVWXYZ2345679';

export function randomCode(length: number): string {
  return Array.from({ length }, () => LETTERS[randomInt(LETTERS.length)]).join('');
}

export function newMatchId(): string {
  return randomUUID().slice(-12);
}

export function newLinkKey(): string {
  return randomCode(LINK_KEY_LENGTH);
}
