import { DAY_MS } from '../../base/clock.js';
import { ADMIN } from '../../domain/registration/invites.js';
import { newLinkKey, newMatchId } from '../../play/codes.js';
import type { registration as requests } from '../../protocol/requests/registration.js';
import { accountLink } from '../account-links.js';
import type { Services } from '../services.js';
import type { Session } from '../session.js';
import { hashToken } from '../tokens.js';
import type { Handlers } from './handler.js';

export function registrationHandlers(services: Services): Handlers<keyof typeof requests> {
  const { store, registration, guestOrigin, date, log } = services;
  const makerOf = (session: Session) => (session.isAdmin ? ADMIN : session.loggedIn().name);

  return {
    async registration({ user }, _request, reply) {
      const setting = await registration();
      const withoutAccount = { registration: setting, mayTeach: false, mayInvite: false };
      reply.ok(user ? await store.rightsOf(user.name, setting) : withoutAccount);
    },

    async createInvite(session, { uses, days, teacher }, reply) {
      const [maker, code, now] = [makerOf(session), newLinkKey(), date()];
      const invite = { id: newMatchId(), hash: hashToken(code), usesLeft: uses, teacher };
      const expiresAt = now + days * DAY_MS;
      const summary = await store.addInvite(maker, { ...invite, expiresAt }, await registration(), now);
      reply.ok({ ...summary, code, link: accountLink(guestOrigin(), `invite=${code}`) });
      log(`The invitation ${invite.id} was made by ${maker}.`, { level: 'info', event: 'invite' });
    },

    invites: async (session, _request, reply) =>
      reply.ok({ invites: await store.invites(makerOf(session), date()) }),

    async revokeInvite(session, { id }, reply) {
      await store.revokeInvite(makerOf(session), id, date());
      reply.ok({});
    },

    async setTeacher(_session, { name: typed, teacher }, reply) {
      const name = await store.setTeacher(typed, teacher);
      reply.ok({ name });
      log(`${name} is ${teacher ? 'now' : 'no longer'} a teacher.`, {
        level: 'info',
        event: 'admin',
        user: name,
      });
    },

    teachers: async (_session, _request, reply) => reply.ok({ teachers: await store.teachers() }),
  };
}
