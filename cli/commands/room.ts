import { hash } from 'node:crypto';
import type { Request } from '../../src/index.js';
import { UsageError, unlessRefused } from '../failure.js';
import { enterAsHost, enterAsPlayer } from '../online/door.js';
import type { ClientOptions } from '../options.js';
import { savedFiles } from '../saved.js';
import { asGuest } from './guest.js';
import { seated } from './match.js';

/** A guest's token by server and nickname, so that running `join` again gives their seat back. */
const guests = savedFiles<{ token: string }>('guests', ({ token }) => typeof token === 'string');

/** A quiz leaves its host free to be online elsewhere. A game does not. */
export function host(
  code: string | undefined,
  terms: Request<'openRoom'>,
  options: ClientOptions & { csv?: string },
): Promise<void> {
  return seated(options, terms.mode !== undefined, async (seat, token) => {
    const { client } = seat;
    const knock = () => (code ? client.request('joinRoom', { code }) : client.request('openRoom', terms));
    const door = await (code ? unlessRefused('invalid-request', knock()) : knock());
    if (!door) await client.request('resume', { token, online: true });
    await enterAsHost(seat, door ?? (await knock()), options.csv);
  });
}

export async function join(code: string, options: ClientOptions & { name?: string }): Promise<void> {
  if (options.json && options.name === undefined)
    throw new UsageError('With --json, give the nickname with --name.');
  await asGuest(options, async (seat, server) => {
    const { client, screen } = seat;
    const nickname = options.name ?? (await screen.ask({ text: 'Your nickname: ' }));
    if (nickname === null) throw new UsageError('No nickname was given.');
    const key = hash('sha256', `${server} ${nickname}`).slice(0, 16);
    // If that guest is still playing, this is somebody else with the same idea.
    const returned = await unlessRefused(
      'already-online',
      client.request('guest', { ...guests.get(key), reconnect: true }),
    );
    const { token } = returned ?? (await client.request('guest'));
    await client.request('joinRoom', { code, nickname });
    guests.set(key, { token });
    await enterAsPlayer({ ...seat, me: nickname });
  });
}
