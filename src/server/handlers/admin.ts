import { QuizzleError } from '../../protocol/errors.js';
import type { RequestName } from '../../protocol/messages.js';
import { spreadDeletion } from '../news.js';
import { hashToken } from '../tokens.js';
import { exclusive, type Handler, type Handlers, type Services } from './handler.js';

type Names =
  'admin' | 'users' | 'user' | 'resetPassword' | 'ban' | 'deleteUser' | 'backUp' | 'restore' | 'checkFiles';

export function adminHandlers({
  store,
  pool,
  community,
  sessions,
  adminKeyHash,
  clock,
  log,
}: Services): Handlers<Names> {
  const { spread } = community;
  const note = (message: string, user?: string) => log(message, { level: 'info', event: 'admin', user });
  const forAdmin = <Name extends RequestName>(
    handler: (...args: Parameters<Handler<Name>>) => Promise<void>,
  ) =>
    exclusive<Name>(async (session, request, reply) => {
      if (!session.isAdmin) throw new QuizzleError('not-logged-in', 'That request is for the admin.');
      await handler(session, request, reply);
    });

  return {
    admin(session, { key }, reply) {
      if (hashToken(key) !== adminKeyHash)
        throw new QuizzleError('wrong-password', 'That is not the key of this server.');
      session.becomeAdmin();
      reply.ok({});
    },

    users: forAdmin<'users'>(async (_session, { offset }, reply) => reply.ok(await store.users(offset))),

    user: forAdmin<'user'>(async (_session, { name }, reply) => {
      const user = await store.user(name, clock.now());
      reply.ok({ ...user, online: community.isOnline(user.name) });
    }),

    resetPassword: forAdmin<'resetPassword'>(async (_session, request, reply) => {
      const name = await store.resetPassword(request.name, await pool.passwords.hash(request.password));
      spread({ kind: 'revoked', name, reason: 'The admin has reset your password.' });
      reply.ok({ name });
      note(`The password of ${name} was reset.`, name);
    }),

    ban: forAdmin<'ban'>(async (_session, request, reply) => {
      const name = await store.ban(request.name, request.banned);
      if (request.banned) {
        spread({ kind: 'revoked', name, reason: 'You were banned from this server.' });
        spread({ kind: 'expelled', name, keepsPoints: true });
      }
      reply.ok({ name });
      note(`${name} was ${request.banned ? 'banned' : 'let back in'}.`, name);
    }),

    deleteUser: forAdmin<'deleteUser'>(async (_session, request, reply) => {
      const { name, friends } = await store.deleteUser(request.name);
      spreadDeletion(spread, name, friends);
      reply.ok({ name });
      note(`${name} was deleted.`, name);
    }),

    backUp: forAdmin<'backUp'>(async (_session, _request, reply) =>
      reply.ok({ folder: await store.backUp() }),
    ),

    checkFiles: forAdmin<'checkFiles'>(async (_session, _request, reply) =>
      reply.ok(await store.checkFiles()),
    ),

    restore: forAdmin<'restore'>(async (session, { staged }, reply) => {
      await community.lobby.matches.stop();
      // Their logins, and even their accounts, may not be in the backup.
      sessions.closeAll(
        new QuizzleError('shutting-down', 'The server is going back to a backup. Connect again in a moment.'),
        session,
      );
      const { users, replaced } = await pool.restore(staged);
      reply.ok({ users, replaced });
    }),
  };
}
