import { checkedName } from '../../accounts/names.js';
import { QuizzleError } from '../../protocol/errors.js';
import { passwordChecks } from '../password-checks.js';
import type { Session } from '../session.js';
import { deviceKeyOf, guestNameOf, hashToken, nameInToken, newToken } from '../tokens.js';
import { exclusive, type Handlers, type Services } from './handler.js';

const MIN_GUEST_TOKEN = 32;

type Names = 'register' | 'login' | 'resume' | 'guest' | 'logout' | 'changePassword' | 'deleteAccount';

export function accountHandlers({
  store,
  pool: { passwords },
  lobby,
  limits,
  clock,
  log,
}: Services): Handlers<Names> {
  const checkPassword = passwordChecks(store, passwords, limits, log);
  const note = (event: string, message: string, user: string, { connection }: Session) =>
    log(message, { level: 'info', event, user, address: connection.caller.address });

  return {
    register: exclusive<'register'>(async (session, request, reply) => {
      const name = checkedName(request.name);
      // A name that is taken costs neither a hash nor one of the address's registrations.
      await store.checkNameIsFree(name);
      limits?.registrations.take(session.network);
      await store.register(name, await passwords.hash(request.password));
      reply.ok({ name });
      note('registered', `${name} registered.`, name, session);
    }),

    login: exclusive<'login'>(
      async (session, { password, device, online, takeOver, client, ...request }, reply) => {
        const credentials = await checkPassword(session, request.name, password, device);
        const { name } = credentials;
        const mustBeAlone = online && !takeOver;
        // Checked before, so that a refusal stores no token, and after, since storing one takes a moment.
        if (mustBeAlone) lobby.checkNotOnlineElsewhere(session, name);
        const token = newToken(name);
        await store.addToken(credentials, hashToken(token), clock.now());
        if (mustBeAlone) lobby.checkNotOnlineElsewhere(session, name);
        lobby.enter(session, { name, token, online, client }, (login) =>
          reply.ok({ ...login, device: deviceKeyOf(credentials.passwordHash) }),
        );
        note('login', `${name} logged in.`, name, session);
      },
    ),

    resume: exclusive<'resume'>(async (session, request, reply) => {
      const { token, online, client, reconnect } = request;
      const name = await store.checkToken(nameInToken(token), hashToken(token), clock.now());
      // A client that comes back by itself must not push out one that its user has started since.
      if (reconnect && online && lobby.presence.find(name)?.client !== client)
        lobby.checkNotOnlineElsewhere(session, name);
      lobby.enter(session, { ...request, name }, (login) => reply.ok(login));
    }),

    guest(session, { token = newToken(''), client, reconnect, match }, reply) {
      if (token.length < MIN_GUEST_TOKEN)
        throw new QuizzleError('not-logged-in', "That is no guest's token.");
      const name = guestNameOf(token);
      if (reconnect && lobby.presence.find(name)?.client !== client)
        lobby.checkNotOnlineElsewhere(session, name);
      lobby.enter(session, { name, token, online: true, client, match }, (login) => reply.ok(login));
    },

    logout: exclusive<'logout'>(async (session, _request, reply) => {
      const { name, tokenHash } = session.loggedIn();
      await store.removeToken(name, tokenHash, clock.now());
      lobby.leave(session);
      lobby.endLogins(
        name,
        'This login was logged out elsewhere.',
        (player) => player.tokenHash === tokenHash,
      );
      reply.ok({});
    }),

    changePassword: exclusive<'changePassword'>(async (session, { password, newPassword, device }, reply) => {
      const player = session.loggedIn();
      const credentials = await checkPassword(session, player.name, password, device);
      const [token, passwordHash] = [newToken(player.name), await passwords.hash(newPassword)];
      await store.changePassword(credentials, passwordHash, hashToken(token), clock.now());
      player.tokenHash = hashToken(token);
      lobby.endLogins(player.name, 'Your password was changed.', (other) => other !== player);
      reply.ok({ token, device: deviceKeyOf(passwordHash) });
      note('password-changed', `${player.name} changed their password.`, player.name, session);
    }),

    deleteAccount: exclusive<'deleteAccount'>(async (session, { password, device }, reply) => {
      const { name } = session.loggedIn();
      const friends = await store.deleteAccount(await checkPassword(session, name, password, device));
      lobby.leave(session);
      lobby.forget(name, friends);
      reply.ok({});
      note('account-deleted', `${name} deleted their account.`, name, session);
    }),
  };
}
