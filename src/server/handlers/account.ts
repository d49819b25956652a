import { checkedName } from '../../accounts/names.js';
import { QuizzleError } from '../../protocol/errors.js';
import { hashToken, nameInToken, newToken } from '../tokens.js';
import { exclusive, type Handlers, type Services } from './handler.js';

export function accountHandlers(
  services: Services,
): Handlers<'register' | 'login' | 'resume' | 'logout' | 'admin'> {
  const { store, passwords, lobby, clock, adminKeyHash } = services;
  return {
    register: exclusive<'register'>(async (_session, request, reply) => {
      const name = checkedName(request.name);
      await store.register(name, await passwords.hash(request.password));
      reply.ok({ name });
    }),

    login: exclusive<'login'>(async (session, request, reply) => {
      const { name, passwordHash = '' } = await store.credentials(request.name);
      if (!(await passwords.verify(passwordHash, request.password))) {
        throw new QuizzleError('wrong-password', `That is not the password of ${name}.`);
      }
      const mustBeAlone = request.online && !request.takeOver;
      // Checked before, so that a refusal stores no token, and after, since storing one takes a moment.
      if (mustBeAlone) lobby.checkNotOnlineElsewhere(session, name);
      const token = newToken(name);
      await store.addToken(name, hashToken(token), clock.now());
      if (mustBeAlone) lobby.checkNotOnlineElsewhere(session, name);
      lobby.enter(session, name, token, request.online, (login) => reply.ok(login));
    }),

    resume: exclusive<'resume'>(async (session, { token, online }, reply) => {
      const name = await store.checkToken(nameInToken(token), hashToken(token), clock.now());
      lobby.enter(session, name, token, online, (login) => reply.ok(login));
    }),

    logout: exclusive<'logout'>(async (session, _request, reply) => {
      const { name, tokenHash } = session.loggedIn();
      await store.removeToken(name, tokenHash, clock.now());
      lobby.leave(session);
      reply.ok({});
    }),

    admin(session, { key }, reply) {
      if (hashToken(key) !== adminKeyHash)
        throw new QuizzleError('wrong-password', 'That is not the key of this server.');
      session.isAdmin = true;
      reply.ok({});
    },
  };
}
