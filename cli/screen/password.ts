import { isTooShort, MIN_PASSWORD_LENGTH } from '../../src/client/new-password.js';
import type { Screen } from './screen.js';

export interface PasswordPrompt {
  text: string;
  /** A person types a new one twice, since they cannot see it. */
  isNew?: boolean;
}

export const PASSWORD: PasswordPrompt = { text: 'Password: ' };
export const NEW_PASSWORD: PasswordPrompt = { text: 'Choose a password: ', isNew: true };

/** `null` if the input ended first. */
export async function askPassword(screen: Screen, { text, isNew }: PasswordPrompt): Promise<string | null> {
  for (;;) {
    const password = await screen.ask({ text, isSecret: true });
    if (!password || !isNew || !screen.isLive) return password;
    if (isTooShort(password)) {
      screen.note(`A password needs at least ${MIN_PASSWORD_LENGTH} characters. Try again.`);
      continue;
    }
    const again = await screen.ask({ text: 'Once more: ', isSecret: true });
    if (again === password || again === null) return again;
    screen.note('The two differ. Try again.');
  }
}
