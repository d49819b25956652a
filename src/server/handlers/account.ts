import { checkedName } from '../../domain/accounts/names.js';
import { parseCode } from '../../protocol/codes.js';
import { QuizzleError } from '../../protocol/errors.js';
import { publishDeletion } from '../friend-notices.js';
import type { Applicant } from '../logins.js';
import { passwordChecks } from '../password-checks.js';
import type { Services } from '../services.js';
import type { Session } from '../session.js';
import { deviceKeyOf, guestNameOf, hashToken, nameInToken, newToken } from '../tokens.js';
import type { Handlers } from './handler.js';

const MIN_GUEST_TOKEN = 32;

type Names = 'register' | 'login' | 'resume' | 'guest' | 'logout' | 'changePassword' | 'deleteAccount';

export function accountHandlers({
  store,
  pool: { passwords },
  presence,
  limits,
  registration,
  date,
  log,
}: Services): Handlers<Names> {
  const checkPassword = passwordChecks(store, passwords, limits, log);
  const { publish } = presence;
  const note = (event: string, message: string, user: string, { connection }: Session) =>
    log(message, { level: 'info', event, user, address: connection.caller.address });

  return {
    async register(session, request, reply) {
      const name = checkedName(request.name);
      const inviteHash = request.invite === undefined ? undefined : hashToken(parseCode(request.invite).code);
      const application = { registration: await registration(), inviteHash, now: date() };
      // This comes first, so that someone who may not register does not learn which names are taken.
      await store.checkApplication(application);
      // A name that is taken costs neither a hash nor one of the address's registrations.
      await store.checkNameIsFree(name);
      await limits?.registrations.takeInTurn(session.network, name, limits.turns);
      await store.register(
        name,
        await session.waitForPassword(passwords.hash(request.password)),
        application,
      );
      // The time to log in starts anew.
      session.resetIdleTime();
      reply.ok({ name });
      note('registered', `${name} registered.`, name, session);
    },

    async login(session, { password, device, online, takeOver, client, ...request }, reply) {
      const credentials = await checkPassword(session, request.name, password, device);
      const { name } = credentials;
      const applicant: Applicant = { name, online, client, replaces: takeOver ? 'anyone' : 'nobody' };
      // This is checked ahead, so that a refused login stores no token.
      presence.checkMayEnter(session, applicant);
      const token = newToken(name);
      await store.addToken(credentials, hashToken(token), date());
      await presence.enter(session, { ...applicant, token }, (login) =>
        reply.ok({ ...login, device: deviceKeyOf(credentials.passwordHash) }),
      );
      note('login', `${name} logged in.`, name, session);
    },

    async resume(session, request, reply) {
      const { token, reconnect } = request;
      const name = await store.checkToken(nameInToken(token), hashToken(token), date());
      const replaces = reconnect ? 'itself' : 'anyone';
      await presence.enter(session, { ...request, name, replaces }, (login) => reply.ok(login));
    },

    async guest(session, { token = newToken(''), client, reconnect, match }, reply) {
      if (token.length < MIN_GUEST_TOKEN) throw new QuizzleError('not-logged-in', 'bad-guest-token');
      const name = guestNameOf(token);
      const replaces = reconnect ? 'itself' : 'anyone';
      await presence.enter(session, { name, token, online: true, client, match, replaces }, (login) =>
        reply.ok(login),
      );
    },

    async logout(session, _request, reply) {
      const { name, tokenHash } = session.loggedIn();
      await store.removeToken(name, tokenHash, date());
      presence.leave(session);
      publish({ kind: 'revoked', name, reason: 'logged-out-elsewhere', only: tokenHash });
      reply.ok({});
    },

    async changePassword(session, { password, newPassword, device }, reply) {
      const player = session.loggedIn();
      const credentials = await checkPassword(session, player.name, password, device);
      const [token, passwordHash] = [newToken(player.name), await passwords.hash(newPassword)];
      await store.changePassword(credentials, passwordHash, hashToken(token), date());
      player.tokenHash = hashToken(token);
      publish({
        kind: 'revoked',
        name: player.name,
        reason: 'password-changed',
        except: player.tokenHash,
      });
      reply.ok({ token, device: deviceKeyOf(passwordHash) });
      note('password-changed', `${player.name} changed their password.`, player.name, session);
    },

    async deleteAccount(session, { password, device }, reply) {
      const { name } = session.loggedIn();
      const deletion = await store.deleteAccount(await checkPassword(session, name, password, device));
      presence.leave(session);
      publishDeletion(publish, deletion);
      reply.ok({});
      note('account-deleted', `${name} deleted their account.`, name, session);
    },
  };
}
