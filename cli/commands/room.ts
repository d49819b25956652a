import { hash } from 'node:crypto';
import { unlessRefused } from '../../src/client/refusals.js';
import { connect } from '../../src/index.js';
import { isLoopback, parseAddress } from '../../src/protocol/address.js';
import { UsageError } from '../failure.js';
import { watch as watchMatch } from '../online/match.js';
import { hostRoom, joinRoom } from '../online/room.js';
import type { Terminal } from '../online/terminal.js';
import type { ClientOptions } from '../options.js';
import type { HostOptions } from '../room-commands.js';
import { savedFiles } from '../saved.js';
import { chooseServer } from '../session.js';
import { asUser, withTerminal } from './match.js';

/** A guest's token by server and nickname, so that running `join` again gives their seat back. */
const guests = savedFiles<{ token: string }>('guests', ({ token }) => typeof token === 'string');

export function host(room: HostOptions, options: ClientOptions): Promise<void> {
  return asUser(options, false, (terminal, token) =>
    hostRoom(terminal, room, () => terminal.client.request('resume', { token, online: true })),
  );
}

export async function join(code: string, options: ClientOptions & { name?: string }): Promise<void> {
  if (options.json && options.name === undefined) throw new UsageError('json-needs-nickname');
  await withoutAccount(options, async (terminal, server) => {
    const { client, screen } = terminal;
    const nickname = options.name ?? (await screen.ask({ text: 'Your nickname: ' }));
    if (nickname === null) throw new UsageError('no-nickname-given');
    const key = hash('sha256', `${server} ${nickname}`).slice(0, 16);
    // If the saved guest is still playing, this is somebody else who has picked the same nickname.
    const returned = await unlessRefused(
      'already-online',
      client.request('guest', { ...guests.get(key), reconnect: true }),
    );
    const { token } = returned ?? (await client.request('guest'));
    await joinRoom(terminal, code, nickname, () => guests.set(key, { token }));
  });
}

/** As a guest, so that it needs no account and disturbs no login. */
export function watch(code: string, options: ClientOptions): Promise<void> {
  return withoutAccount(options, async (terminal) => {
    await terminal.client.request('guest');
    await watchMatch(terminal, code);
  });
}

async function withoutAccount(
  options: ClientOptions,
  work: (terminal: Terminal, server: string) => Promise<void>,
) {
  const server = chooseServer(options);
  const { fingerprint, transport } = options;
  // A guest has no secret to lose, so any certificate will do.
  const client = await connect(server, {
    transport,
    ...(fingerprint || isLoopback(parseAddress(server).host) ? { fingerprint } : { trust: () => true }),
  });
  await withTerminal(client, options, (terminal) => work(terminal, server)).finally(() => client.close());
}
