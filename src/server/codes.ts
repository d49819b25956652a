import { randomInt, randomUUID } from 'node:crypto';

/** Without those that look alike on a blackboard. Each is worth about 4.9 bits. */
const LETTERS = 'ABCDEFGHJKMNPQRSTUVWXYZ2345679';

export function randomCode(length: number): string {
  return Array.from({ length }, () => LETTERS[randomInt(LETTERS.length)]).join('');
}

export function newMatchId(): string {
  return randomUUID().slice(-12);
}

/** However it was typed. */
export function lettersOf(code: string): string {
  return code
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[^A-Z\d]/g, '');
}
