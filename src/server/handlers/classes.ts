import { randomBytes } from 'node:crypto';
import { newAccountName, newPassword } from '../../domain/classes/credentials.js';
import { newMatchId, randomCode } from '../../play/codes.js';
import type { ClassDetails, LoginCard, NamedPupil } from '../../protocol/classes.js';
import { parseCode } from '../../protocol/codes.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { classes } from '../../protocol/requests/classes.js';
import { accountLink } from '../account-links.js';
import { publishDeletion } from '../friend-notices.js';
import type { Services } from '../services.js';
import { hashToken, newToken } from '../tokens.js';
import type { Handlers } from './handler.js';

/** A class's code has 59 bits, which the limit on requests puts out of reach. */
const CLASS_CODE_LENGTH = 12;
/** A login waits behind no more than this many of a class's new passwords. */
const HASHED_AT_ONCE = 4;

export function classHandlers(services: Services): Handlers<keyof typeof classes | 'classRooms'> {
  const { store, pool, presence, limits, registration, guestOrigin, date, log } = services;
  const { publish } = presence;
  /** Real names stay out of the log. */
  const note = (message: string, user: string) => log(message, { level: 'info', event: 'class', user });

  const linkTo = (fragment: string) => accountLink(guestOrigin(), fragment);
  const mayTeach = async (user: string) => {
    const setting = await registration();
    return setting === 'open' || (await store.rightsOf(user, setting)).mayTeach;
  };
  const checkMayTeach = async (user: string) => {
    if (!(await mayTeach(user))) throw new QuizzleError('refused', 'not-a-teacher');
  };
  const withLink = (details: ClassDetails) => ({
    ...details,
    link: details.code && linkTo(`join=${details.code}`),
  });

  /** The secret has 128 random bits, so a fast hash keeps it, and a whole school can log in at once. */
  const newCard = async () => {
    const [password, secret] = [newPassword(), randomBytes(16).toString('hex')];
    return {
      hashes: { passwordHash: await pool.passwords.hash(password), cardHash: hashToken(secret) },
      printFor: (pupil: NamedPupil): LoginCard => ({
        ...pupil,
        password,
        link: linkTo(`card=${pupil.name}.${secret}`),
      }),
    };
  };

  return {
    async classes(session, _request, reply) {
      const { name } = session.loggedIn();
      const own = await store.classes(name);
      reply.ok({ ...own, mayCreate: own.mayCreate && (await mayTeach(name)) });
    },

    async createClass(session, request, reply) {
      const { name } = session.loggedIn();
      await checkMayTeach(name);
      const created = await store.createClass(
        name,
        request.class,
        newMatchId(),
        randomCode(CLASS_CODE_LENGTH),
      );
      reply.ok(created);
      note(`${name} made the class ${created.id}.`, name);
    },

    async class(session, request, reply) {
      reply.ok(withLink(await store.classDetails(session.loggedIn().name, request.class)));
    },

    async addPupils(session, request, reply) {
      const { name } = session.loggedIn();
      const count = await store.countNewPupils(name, request.class, request.pupils);
      await checkMayTeach(name);
      limits?.registrations.take(session.network, count);
      const cards: Awaited<ReturnType<typeof newCard>>[] = [];
      while (cards.length < count) {
        const length = Math.min(HASHED_AT_ONCE, count - cards.length);
        cards.push(...(await Promise.all(Array.from({ length }, newCard))));
      }
      const accounts = cards.map(({ hashes }) => ({ ...hashes, name: newAccountName() }));
      const { pupils, known } = await store.addPupils(name, request.class, request.pupils, accounts, date());
      reply.ok({ pupils: pupils.flatMap((pupil, at) => cards[at]?.printFor(pupil) ?? []), known });
      note(`${name} made accounts for pupils: ${pupils.length}.`, name);
    },

    async resetPupil(session, request, reply) {
      const { name } = session.loggedIn();
      await store.checkMayResetPupil(name, request.class, request.name);
      limits?.passwordsByAddress.take(session.network);
      const { hashes, printFor } = await newCard();
      const pupil = await store.resetPupil(name, request.class, request.name, hashes);
      publish({ kind: 'revoked', name: pupil.name, reason: 'card-replaced' });
      reply.ok(printFor(pupil));
      note(`${name} reset the password of ${pupil.name}.`, name);
    },

    async renamePupil(session, request, reply) {
      reply.ok(await store.renamePupil(session.loggedIn().name, request.class, request.name, request.pupil));
    },

    async movePupil(session, request, reply) {
      reply.ok(
        await store.movePupil(session.loggedIn().name, request.class, request.name, request.to, date()),
      );
    },

    async removePupil(session, request, reply) {
      const { name } = session.loggedIn();
      const { deletion, ...pupil } = await store.removePupil(name, request.class, request.name);
      if (deletion) {
        publishDeletion(publish, deletion);
        note(`${name} deleted the account ${pupil.name}.`, name);
      }
      reply.ok({ ...pupil, deleted: deletion !== undefined });
    },

    async changeClass(session, { class: typed, joining, ...changes }, reply) {
      const code = joining === undefined ? undefined : joining ? randomCode(CLASS_CODE_LENGTH) : null;
      reply.ok(withLink(await store.changeClass(session.loggedIn().name, typed, { ...changes, code })));
    },

    async deleteClass(session, request, reply) {
      const teacher = session.loggedIn().name;
      const { name, deletions } = await store.deleteClass(teacher, request.class);
      for (const deletion of deletions) publishDeletion(publish, deletion);
      reply.ok({ class: name, accounts: deletions.length });
      note(`${teacher} deleted a class, and with it accounts: ${deletions.length}.`, teacher);
    },

    async addTeacher(session, request, reply) {
      reply.ok({ name: await store.addTeacher(session.loggedIn().name, request.class, request.name) });
    },

    async respondToClass(session, request, reply) {
      reply.ok(await store.respondToClass(session.loggedIn().name, request.class, request.accept));
    },

    async removeTeacher(session, request, reply) {
      reply.ok({ name: await store.removeTeacher(session.loggedIn().name, request.class, request.name) });
    },

    async classByCode(session, { code }, reply) {
      reply.ok(await store.classByCode(session.loggedIn().name, parseCode(code).code));
    },

    async joinClass(session, { code, pupil }, reply) {
      const { name } = session.loggedIn();
      reply.ok(await store.joinClass(name, parseCode(code).code, pupil ?? name, date()));
    },

    async leaveClass(session, request, reply) {
      await store.leaveClass(session.loggedIn().name, request.class);
      reply.ok({});
    },

    async classmates(session, request, reply) {
      const { names, week } = await store.classmates(session.loggedIn().name, request.class, date());
      reply.ok({ classmates: names.map((name) => ({ name, online: presence.isOnline(name) })), week });
    },

    classRooms: async (session, _request, reply) =>
      reply.ok({ rooms: await store.classRooms(session.loggedIn().name) }),

    async cardLogin(session, { card, online, client }, reply) {
      const [typed = '', secret = ''] = (card.split('#card=').at(-1) as string).trim().split('.');
      const token = newToken(typed);
      const name = await store.addTokenByCard(typed, hashToken(secret), hashToken(token), date());
      await presence.enter(session, { name, token, online, client, replaces: 'anyone' }, (login) =>
        reply.ok(login),
      );
      const { address } = session.connection.caller;
      log(`${name} logged in by card.`, { level: 'info', event: 'login', user: name, address });
    },
  };
}
