import type { Log } from '../base/failure.js';
import { excerpt } from '../base/text.js';
import type { Credentials } from '../domain/accounts/logins.js';
import { QuizzleError } from '../protocol/errors.js';
import type { Store } from '../storage/store.js';
import type { Passwords } from '../workers/pool.js';
import type { Limits } from './limits.js';
import type { Session } from './session.js';
import { deviceKeyOf, hashToken } from './tokens.js';

/** While a name is guessed at from many addresses, each of them gets a fifth of the tries. */
const COST_UNDER_ATTACK = 5;

export type CheckPassword = (
  session: Session,
  name: string,
  password: string,
  device?: string,
) => Promise<Credentials>;

/**
 * Throttles guessing by name and address together, so that a stranger spends only their own tries. Where the
 * stranger shares the owner's address, devices on which the owner has logged in before have tries of their own.
 */
export function passwordChecks(
  store: Store,
  passwords: Passwords,
  limits: Limits | undefined,
  log: Log,
): CheckPassword {
  const inTurn = queues();

  const verify = async ({ connection }: Session, { name, passwordHash }: Credentials, password: string) => {
    if (await passwords.verify(passwordHash, password)) return true;
    log(`A wrong password was given for ${name}.`, {
      event: 'wrong-password',
      user: name,
      address: connection.caller.address,
    });
    return false;
  };

  const verifyThrottled = (
    limits: Limits,
    session: Session,
    credentials: Credentials,
    password: string,
    device?: string,
  ) => {
    const { name, passwordHash } = credentials;
    const { network } = session;
    const connection = String(session.id);
    const { guessesByAddress, guessesByConnection, guessesByName, guessesByPair, passwordsByAddress } =
      limits;
    const isStranger = !device || !passwordHash || hashToken(device) !== hashToken(deviceKeyOf(passwordHash));
    const pair = `${name} ${isStranger ? network : 'at home'}`;
    // One at a time, or guesses sent together would all pass before the first was counted.
    return inTurn(pair, async () => {
      guessesByConnection.check(connection);
      await Promise.all([
        guessesByPair.refresh(pair),
        guessesByName.refresh(name),
        guessesByAddress.refresh(network),
      ]);
      const cost = isStranger && guessesByName.waitFor(name) > 0 ? COST_UNDER_ATTACK : 1;
      guessesByPair.check(pair, cost);
      if (isStranger) guessesByAddress.check(network);
      await passwordsByAddress.takeInTurn(network, name, limits.turns);
      if (await verify(session, credentials, password)) return true;
      guessesByConnection.tryTake(connection);
      guessesByPair.tryTake(pair, cost);
      guessesByAddress.tryTake(network);
      guessesByName.tryTake(name);
      return false;
    });
  };

  return async (session, name, password, device) => {
    const credentials = await store.credentials(name);
    const isRight = await session.waitForPassword(
      limits
        ? verifyThrottled(limits, session, credentials, password, device)
        : verify(session, credentials, password),
    );
    // The error gives the name as it was typed, so that it tells a stranger nothing about a hidden account.
    if (!isRight) throw new QuizzleError('wrong-password', 'not-their-password', { name: excerpt(name) });
    return credentials;
  };
}

/** Runs the work that shares a key one after another. */
function queues() {
  const lasts = new Map<string, Promise<unknown>>();
  return <Result>(key: string, work: () => Promise<Result>): Promise<Result> => {
    const result = (lasts.get(key) ?? Promise.resolve()).then(work);
    const last: Promise<unknown> = result
      .catch(() => {})
      .then(() => lasts.get(key) === last && lasts.delete(key));
    lasts.set(key, last);
    return result;
  };
}
