import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Client, connect } from '../../src/index.js';
import { readAdminPass } from '../../src/store/admin-pass.js';
import { printResult, SHELL_PREFIX } from '../output.js';
import type { Query } from '../queries.js';

export interface AdminOptions {
  data: string;
  json?: boolean;
}

/** Asks the server that runs on the folder. If none does, one runs for as long as it takes. */
export async function askAsAdmin(query: Query, options: AdminOptions): Promise<void> {
  const { data } = options;
  if (!existsSync(join(data, 'users.json')))
    throw new Error(`${data} is no data folder: it has no users.json. Name one with --data.`);
  const running = await enter(data).catch(() => undefined);
  const server = running
    ? undefined
    : await (await import('wordquizzle/server')).startServer({ data, port: 0, httpPort: 0 });
  let client = running;
  try {
    client ??= await enter(data);
    const { payload, text } = await query(client);
    printResult(options, payload, () => text({ prefix: SHELL_PREFIX }));
  } finally {
    client?.close();
    await server?.close();
  }
}

async function enter(data: string): Promise<Client> {
  const { server, key } = readAdminPass(data);
  const client = await connect(server);
  try {
    await client.request('admin', { key });
    return client;
  } catch (error) {
    client.close();
    throw error;
  }
}
