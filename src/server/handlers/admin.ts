import { messageOf } from '../../base/failure.js';
import { QuizzleError } from '../../protocol/errors.js';
import { publishDeletion } from '../friend-notices.js';
import type { Services } from '../services.js';
import { hashToken } from '../tokens.js';
import type { Handlers } from './handler.js';

type Names =
  'admin' | 'users' | 'user' | 'resetPassword' | 'ban' | 'deleteUser' | 'backUp' | 'restore' | 'checkFiles';

export function adminHandlers({
  store,
  pool,
  backups,
  presence,
  sessions,
  adminKeyHash,
  date,
  log,
  reportBug,
}: Services): Handlers<Names> {
  const { publish } = presence;
  const note = (message: string, user?: string) => log(message, { level: 'info', event: 'admin', user });
  const ownBackups = () => {
    if (backups) return backups;
    throw new QuizzleError('invalid-request', 'not-at-a-node');
  };

  return {
    admin(session, { key }, reply) {
      if (hashToken(key) !== adminKeyHash) throw new QuizzleError('wrong-password', 'wrong-admin-key');
      session.becomeAdmin();
      reply.ok({});
    },

    users: async (_session, { offset }, reply) => reply.ok(await store.users(offset)),

    async user(_session, { name }, reply) {
      const user = await store.user(name, date());
      reply.ok({ ...user, online: presence.isOnline(user.name) });
    },

    async resetPassword(_session, request, reply) {
      const name = await store.resetPassword(request.name, await pool.passwords.hash(request.password));
      publish({ kind: 'revoked', name, reason: 'password-reset' });
      reply.ok({ name });
      note(`The password of ${name} was reset.`, name);
    },

    async ban(_session, request, reply) {
      const name = await store.ban(request.name, request.banned);
      if (request.banned) {
        publish({ kind: 'revoked', name, reason: 'you-were-banned' });
        publish({ kind: 'expelled', name, isDeleted: false });
      }
      reply.ok({ name });
      note(`${name} was ${request.banned ? 'banned' : 'let back in'}.`, name);
    },

    async deleteUser(_session, request, reply) {
      const deletion = await store.deleteUser(request.name);
      const { name } = deletion;
      publishDeletion(publish, deletion);
      reply.ok({ name });
      note(`${name} was deleted.`, name);
    },

    async backUp(_session, _request, reply) {
      const folder = await ownBackups()
        .backUp()
        .catch((error) => {
          throw new QuizzleError('storage-failed', 'backup-failed', { cause: messageOf(error) });
        });
      reply.ok({ folder });
    },

    checkFiles: async (_session, _request, reply) => reply.ok(await store.checkFiles()),

    async restore(session, { staged }, reply) {
      const { users, replaced } = await ownBackups().restore(staged, async () => {
        await presence.lobby.endAll().catch(reportBug);
        // Their logins, and even their accounts, may not be in the backup.
        sessions.closeAll(new QuizzleError('shutting-down', 'restoring-backup'), session);
        return pool.reopenStore();
      });
      await presence.lobby.rooms.endOrphans();
      reply.ok({ users, replaced });
    },
  };
}
