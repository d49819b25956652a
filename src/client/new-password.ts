/** For a password that a person chooses. The server takes shorter ones, from programs and at a login. */
export const MIN_PASSWORD_LENGTH = 8;

export function isTooShort(password: string): boolean {
  return [...password].length < MIN_PASSWORD_LENGTH;
}
