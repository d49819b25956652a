import type { ClientOptions } from '../options.js';
import { printResult } from '../output.js';
import type { Query } from '../queries.js';
import { chooseServer, withConnection, withSavedLogin } from '../session.js';

const prefix = 'wordquizzle ';

/** As the saved login, without going online. Both requests are sent at once, to save a round trip. */
export function askLoggedIn(query: Query, options: ClientOptions): Promise<void> {
  return withSavedLogin(options, async (client, { token }) => {
    const [{ name }, { payload, text }] = await Promise.all([
      client.request('resume', { token, online: false }),
      query(client),
    ]);
    printResult(options, payload, () => text({ me: name, prefix }));
  });
}

export function askAsGuest(query: Query, options: ClientOptions): Promise<void> {
  return withConnection(chooseServer(options), async ({ client }) => {
    const { payload, text } = await query(client);
    printResult(options, payload, () => text({ prefix }));
  });
}
