import { excerpt } from '../../base/text.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Reply } from '../../protocol/messages.js';
import type { InviteSummary, Registration } from '../../protocol/registration.js';
import type { Accounts } from '../accounts/accounts.js';
import type { Features } from '../features.js';
import { ADMIN, type Invite } from './invites.js';

/** On what terms someone asks for an account. */
export interface Application {
  registration: Registration;
  inviteHash?: string;
  now: number;
}

function summaryOf({ id, usesLeft, expiresAt, teacher }: Invite): InviteSummary {
  return { id, usesLeft, expiresAt: new Date(expiresAt).toISOString(), teacher };
}

/** Who may register, invite and teach. The server's `registration` is a setting, so each operation is told it. */
export function registrationOperations({ invites, teachers }: Features, accounts: Accounts) {
  const rightsOf = (user: string, registration: Registration): Reply<'registration'> => ({
    registration,
    mayTeach: registration === 'open' ? accounts.find(user)?.user.pupil !== true : teachers.has(user),
    mayInvite: registration === 'invite' && teachers.has(user),
  });

  /** Returns the invite that is to be used, if one was given. A closed server still lets in the teachers whom its admin invites. */
  const checkApplication = ({ registration, inviteHash, now }: Application) => {
    if (inviteHash === undefined) {
      if (registration === 'open') return undefined;
      throw new QuizzleError('refused', registration === 'invite' ? 'invite-needed' : 'registration-closed');
    }
    const found = invites.find(inviteHash, now);
    if (!found || accounts.find(found.maker)?.user.banned) throw new QuizzleError('refused', 'invite-ended');
    if (registration === 'closed' && !found.invite.teacher)
      throw new QuizzleError('refused', 'registration-closed');
    return found;
  };

  return {
    /** Calls `register` if the application allows it, and uses up its invite. */
    admit(name: string, application: Application, register: () => void): void {
      const found = checkApplication(application);
      register();
      if (!found) return;
      const { maker, invite } = found;
      invites.setUsesLeft(maker, invite.id, invite.usesLeft - 1, application.now);
      if (invite.teacher) teachers.add(name);
    },

    operations: {
      rightsOf,

      checkApplication: (application: Application): void => void checkApplication(application),

      /** `maker` is a user, or `ADMIN`. */
      addInvite(maker: string, invite: Invite, registration: Registration, now: number): InviteSummary {
        if (maker !== ADMIN && (invite.teacher || !rightsOf(maker, registration).mayInvite))
          throw new QuizzleError('refused', 'cannot-invite');
        if (registration === 'closed' && !invite.teacher)
          throw new QuizzleError('refused', 'closed-invites-teachers');
        invites.add(maker, invite, now);
        return summaryOf(invite);
      },

      invites: (maker: string, now: number) => invites.of(maker, now).map(summaryOf),

      revokeInvite(maker: string, id: string, now: number): void {
        if (!invites.of(maker, now).some((each) => each.id === id))
          throw new QuizzleError('unknown-invitation', 'no-such-invite', { id: excerpt(id) });
        invites.setUsesLeft(maker, id, 0, now);
      },

      teachers: () => teachers.names,

      /** Someone who is no longer a teacher keeps their classes, but their invites end. */
      setTeacher(typed: string, isTeacher: boolean): string {
        const { name, pupil } = accounts.known(typed).user;
        if (isTeacher && pupil) throw new QuizzleError('refused', 'pupils-cannot-teach');
        if (isTeacher) teachers.add(name);
        else for (const owner of [teachers, invites]) owner.forgetUser(name);
        return name;
      },
    },
  };
}
