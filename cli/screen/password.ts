import type { Screen } from './screen.js';

/** Returns `null` at the end of the input. A person who cannot see a new password types it twice. */
export async function askPassword(screen: Screen, isNew: boolean): Promise<string | null> {
  for (;;) {
    const password = await screen.ask({ text: isNew ? 'Choose a password: ' : 'Password: ', isSecret: true });
    if (!password || !isNew || !screen.isLive) return password;
    const again = await screen.ask({ text: 'Once more: ', isSecret: true });
    if (again === password || again === null) return again;
    screen.note('The two differ. Try again.');
  }
}
