import { hash } from 'node:crypto';
import { accessSync, constants, existsSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { printable } from '../../src/base/text.js';
import { connect, type Request } from '../../src/index.js';
import { formatResults } from '../../src/lists/results.js';
import { isLoopback, parseAddress } from '../../src/protocol/address.js';
import { UsageError, unlessRefused } from '../failure.js';
import { Inbox } from '../online/inbox.js';
import { hostRoom, playInRoom } from '../online/room.js';
import { show } from '../online/seat.js';
import type { ClientOptions } from '../options.js';
import { SHELL_PREFIX } from '../output.js';
import { savedFiles } from '../saved.js';
import { withScreen } from '../screen/open.js';
import { chooseServer } from '../session.js';
import { doorView } from '../views/room.js';
import { seated } from './match.js';

/** A guest's token by server and nickname, so that running `join` again gives their seat back. */
const guests = savedFiles<{ token: string }>('guests', ({ token }) => typeof token === 'string');

export function host(
  code: string | undefined,
  terms: Request<'openRoom'>,
  options: ClientOptions & { csv?: string },
): Promise<void> {
  const { csv } = options;
  if (csv) checkCanCreate(csv);
  return seated(options, false, async (seat) => {
    const door = await (code
      ? seat.client.request('joinRoom', { code })
      : seat.client.request('openRoom', terms));
    show(seat, { event: 'roomOpened', ...door }, doorView(door));
    const summary = await hostRoom(seat);
    if (csv) writeFileSync(csv, formatResults(summary), { flag: 'wx' });
    if (!seat.json)
      seat.screen.note(
        csv
          ? `The results are in ${printable(csv)}.`
          : `For an hour, \`wordquizzle room ${door.code} --csv FILE\` saves the results.`,
      );
  });
}

/** Before the lesson, not after it. */
function checkCanCreate(file: string): void {
  if (existsSync(file)) throw new UsageError(`${file} exists already. Remove it, or name another file.`);
  try {
    accessSync(`${dirname(file)}/`, constants.W_OK);
  } catch {
    throw new UsageError(`${file} cannot be written: its folder is missing or read-only.`);
  }
}

export async function join(code: string, options: ClientOptions & { name?: string }): Promise<void> {
  const json = options.json === true;
  if (json && options.name === undefined) throw new UsageError('With --json, give the nickname with --name.');
  const server = chooseServer(options);
  const { fingerprint } = options;
  // A guest has no secret to lose, so any certificate will do.
  const client = await connect(
    server,
    fingerprint || isLoopback(parseAddress(server).host) ? { fingerprint } : { trust: () => true },
  );
  try {
    await withScreen({ prompts: !json }, async (screen) => {
      const inbox = new Inbox(client, screen);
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
      await playInRoom({ me: nickname, client, screen, inbox, json, prefix: SHELL_PREFIX });
    });
  } finally {
    client.close();
  }
}
