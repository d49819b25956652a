import { printable } from '../../src/base/text.js';
import { UsageError } from '../failure.js';
import { findLogin } from '../logins.js';
import { runLobby } from '../online/lobby.js';
import { Terminal } from '../online/terminal.js';
import { welcome } from '../online/welcome.js';
import type { ClientOptions } from '../options.js';
import { withScreen } from '../screen/open.js';
import { resumed, signOut, withConnection } from '../session.js';
import { bold, dim } from '../style.js';

export async function play(options: ClientOptions): Promise<void> {
  if (options.json) throw new UsageError('play-takes-no-json');
  await withConnection(options, (connected) =>
    withScreen({ prompts: true }, async (screen) => {
      const { client, server } = connected;
      const terminal = new Terminal(client, screen, false, '');
      screen.note(`${bold('WordQuizzle')} ${dim(`at ${server}`)}`);
      let login: { name: string; token: string } | undefined = findLogin({ ...options, server });
      if (login && !options.as && (await resumed(client, login.token, false))?.onlineElsewhere) {
        // Most likely a second player on this machine, who must not push the first one out.
        const name = printable(login.name);
        screen.note(`${name} is playing in another terminal. To move that here, start with --as ${name}.`);
        login = undefined;
      }
      for (;;) {
        login ??= await welcome(connected, screen);
        if (!login) return;
        if (await resumed(client, login.token, true)) {
          terminal.name = login.name;
          const exit = await runLobby(terminal);
          screen.status(undefined);
          if (exit === 'quit') return;
          await signOut(client, { ...login, server });
          await terminal.waitUntil(() => !terminal.hasEvents);
          terminal.model.reset();
        } else {
          screen.note('Your saved login is no longer valid.');
        }
        login = undefined;
      }
    }),
  );
}
