import { randomInt, randomUUID } from 'node:crypto';

/** Letters and digits, without those that look alike on a blackboard. Each is worth about 4.9 bits. */
const LETTERS = 'ABCDEFGHJKMNPQRSTUVWXYZ2345679';

export function randomCode(length: number): string {
  return Array.from({ length }, () => LETTERS[randomInt(LETTERS.length)]).join('');
}

export function newMatchId(): string {
  return randomUUID().slice(-12);
}

/** A code as it is kept, from the code however it was typed, or from the whole link that ends in it. */
export function lettersOf(typed: string): string {
  const link = /^\s*https?:/i.test(typed) && URL.canParse(typed) ? new URL(typed) : undefined;
  const code = link ? (link.hash.split('#watch=')[1] ?? link.pathname.split('/').at(-1) ?? '') : typed;
  return code
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[^A-Z\d]/g, '');
}
