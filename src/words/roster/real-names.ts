import { fold } from '../../base/text.js';

/** The form in which "Rossi, Anna" and "anna rossi" are equal. */
export function realNameKey(name: string): string {
  return fold(name)
    .split(/[\s,]+/)
    .sort()
    .join(' ');
}

/** Parts a list into the pupils whom a class lacks and those whom it has. A name that is listed twice is two pupils. */
export function sortOutNames(listed: string[], present: string[]): { fresh: string[]; known: string[] } {
  const unmatched = present.map(realNameKey);
  const [fresh, known]: [string[], string[]] = [[], []];
  for (const name of listed) {
    const at = unmatched.indexOf(realNameKey(name));
    if (at < 0) fresh.push(name);
    else {
      known.push(name);
      unmatched.splice(at, 1);
    }
  }
  return { fresh, known };
}
