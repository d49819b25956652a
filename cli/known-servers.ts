import { unlessRefused } from '../src/client/refusals.js';
import { type Client, connect, QuizzleError, type ServerIdentity } from '../src/index.js';
import { isLoopback, parseAddress } from '../src/protocol/address.js';
import { confirm } from './confirm.js';
import type { ClientOptions } from './options.js';
import { savedFiles } from './saved.js';

const known = savedFiles<ServerIdentity>('servers', ({ fingerprint }) => typeof fingerprint === 'string');

/** Remembers a server's certificate on first use, as ssh does, and refuses another after that. */
export async function connectTo(
  server: string,
  { fingerprint: expected, transport }: ClientOptions,
): Promise<Client> {
  let pinned = known.get(server);
  if (!expected && !pinned && isLoopback(parseAddress(server).host)) return connect(server, { transport });

  let seen = {} as ServerIdentity;
  const trust = (identity: ServerIdentity) => {
    seen = identity;
    // An authority vouches for renewals too. One that once did is not given up for a stranger's own certificate.
    return expected
      ? identity.fingerprint === expected
      : identity.isCertified || identity.fingerprint === pinned?.fingerprint;
  };
  const client = await unlessRefused('untrusted-server', connect(server, { trust, transport }));
  if (!client) await checkFirstUse(server, seen, expected ?? pinned?.fingerprint);
  if (seen.fingerprint !== pinned?.fingerprint) known.set(server, seen);
  pinned = seen;
  return client ?? connect(server, { trust, transport });
}

async function checkFirstUse(
  server: string,
  { fingerprint }: ServerIdentity,
  wanted: string | undefined,
): Promise<void> {
  if (wanted) {
    throw new QuizzleError('untrusted-server', 'certificate-changed', {
      address: server,
      fingerprint,
      expected: wanted,
    });
  }
  process.stderr.write(
    `This is your first connection to ${server}. Its fingerprint, which will be remembered, is\n  ${fingerprint}\n`,
  );
  await confirm(
    'Is that the one that the server printed?',
    new QuizzleError('untrusted-server', 'certificate-declined', { address: server }),
  );
}
