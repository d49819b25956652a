import { hash } from 'node:crypto';
import { unlessRefused } from '../../src/client/refusals.js';
import { connect } from '../../src/index.js';
import { isLoopback, parseAddress } from '../../src/protocol/address.js';
import { parseCode } from '../../src/protocol/codes.js';
import { UsageError } from '../failure.js';
import { findLogin } from '../logins.js';
import { watch as watchMatch } from '../online/match.js';
import { hostRoom, joinRoom } from '../online/room.js';
import type { Terminal } from '../online/terminal.js';
import type { ClientOptions } from '../options.js';
import type { HostOptions } from '../room-commands.js';
import { savedFiles } from '../saved.js';
import { chooseServer } from '../session.js';
import { asUser, withTerminal } from './match.js';

/** A guest's token by server and nickname, or by the room's code where nicknames are given out, so that running `join` again gives their seat back. */
const guests = savedFiles<{ token: string }>('guests', ({ token }) => typeof token === 'string');

export function host(room: HostOptions, options: ClientOptions): Promise<void> {
  return asUser(options, false, (terminal, token) =>
    hostRoom(terminal, room, () => terminal.client.request('resume', { token, online: true })),
  );
}

/** A player is a guest, unless they name their login, give no code, or the room turns out to be for a class. */
export async function join(
  code: string | undefined,
  options: ClientOptions & { name?: string },
): Promise<void> {
  const withAccount = () => asUser(options, true, (terminal) => joinRoom(terminal, code, options.name));
  if (code === undefined || options.as) return withAccount();
  await withoutAccount(options, async (terminal, server) => {
    if (options.name !== undefined) return joinAsGuest(terminal, server, code, options.name);
    // Only the room knows whether it gives out nicknames.
    await joinAsGuest(terminal, server, code).catch(async (error) => {
      if (error.reason !== 'bad-nickname') throw error;
      if (options.json) throw new UsageError('json-needs-nickname');
      const nickname = await terminal.screen.ask({ text: 'Your nickname: ' });
      if (nickname === null) throw new UsageError('no-nickname-given');
      await joinAsGuest(terminal, server, code, nickname);
    });
  }).catch((error) => {
    if (error.reason === 'room-for-class' && options.name === undefined && findLogin(options))
      return withAccount();
    throw error;
  });
}

async function joinAsGuest(
  terminal: Terminal,
  server: string,
  code: string,
  nickname?: string,
): Promise<void> {
  const { client } = terminal;
  const key = hash('sha256', `${server} ${nickname ?? parseCode(code).code}`).slice(0, 16);
  // If the saved guest is still playing, this is somebody else who has picked the same nickname.
  const returned = await unlessRefused(
    'already-online',
    client.request('guest', { ...guests.get(key), reconnect: true }),
  );
  const { token } = returned ?? (await client.request('guest'));
  await joinRoom(terminal, code, nickname, () => guests.set(key, { token }));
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
