import { unlessRefused } from '../../src/client/refusals.js';
import type { Client } from '../../src/index.js';
import { findLogin } from '../logins.js';
import type { ClientOptions } from '../options.js';
import { SHELL_PREFIX as prefix, printResult } from '../output.js';
import type { Query } from '../queries.js';
import { withConnection, withSavedLogin } from '../session.js';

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

export async function askOpenly(query: Query, options: ClientOptions): Promise<void> {
  const { payload, text } = await asAnyone(options, query);
  printResult(options, payload, () => text({ prefix }));
}

/** As the saved login if there is a good one, and else as a guest. */
export function asAnyone<T>(options: ClientOptions, work: (client: Client) => Promise<T>): Promise<T> {
  return withConnection(options, async ({ client, server }) => {
    const token = findLogin({ ...options, server })?.token;
    const resuming =
      token && unlessRefused('not-logged-in', client.request('resume', { token, online: false }));
    return (await Promise.all([resuming, work(client)]))[1];
  });
}
