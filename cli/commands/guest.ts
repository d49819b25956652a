import { connect } from '../../src/index.js';
import { isLoopback, parseAddress } from '../../src/protocol/address.js';
import { Inbox } from '../online/inbox.js';
import type { Seat } from '../online/seat.js';
import type { ClientOptions } from '../options.js';
import { SHELL_PREFIX } from '../output.js';
import { withScreen } from '../screen/open.js';
import { chooseServer } from '../session.js';

/** Connects without an account. `work` then says `guest`. */
export async function asGuest(
  options: ClientOptions,
  work: (seat: Seat, server: string) => Promise<void>,
): Promise<void> {
  const json = options.json === true;
  const server = chooseServer(options);
  const { fingerprint, transport } = options;
  // A guest has no secret to lose, so any certificate will do.
  const client = await connect(server, {
    transport,
    ...(fingerprint || isLoopback(parseAddress(server).host) ? { fingerprint } : { trust: () => true }),
  });
  try {
    await withScreen({ prompts: !json }, (screen) =>
      work({ me: '', client, screen, inbox: new Inbox(client, screen), json, prefix: SHELL_PREFIX }, server),
    );
  } finally {
    client.close();
  }
}
