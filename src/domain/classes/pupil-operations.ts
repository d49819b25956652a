import { MAX_PUPILS, type NamedPupil } from '../../protocol/classes.js';
import { QuizzleError } from '../../protocol/errors.js';
import { sortOutNames } from '../../words/roster/real-names.js';
import type { Accounts } from '../accounts/accounts.js';
import type { Change } from '../accounts/user.js';
import type { Features } from '../features.js';
import { membersOf, teaches } from './classes.js';
import { newAccountName } from './credentials.js';
import { checkMayMakeAccounts } from './quotas.js';
import { checkedRealName, checkRoomForPupils, namesOf, pupilNamed } from './roster.js';

/** All that is stored of a login card. */
export interface CardHashes {
  passwordHash: string;
  cardHash: string;
}

/** What a teacher does to the pupils of a class. */
export function pupilOperations(features: Features, accounts: Accounts, commit: (change: Change) => void) {
  const { classes } = features;

  const planPupils = (teacher: string, typedClass: string, listed: string[]) => {
    const group = classes.taughtBy(teacher, typedClass);
    const present = group.pupils.map(({ realName }) => realName);
    const { fresh, known } = sortOutNames(listed.map(checkedRealName), present);
    checkRoomForPupils(group, fresh.length);
    checkMayMakeAccounts(classes, teacher, fresh.length);
    return { group, fresh, known };
  };

  const resettable = (teacher: string, typedClass: string, typed: string) => {
    const pupil = pupilNamed(classes.taughtBy(teacher, typedClass), typed);
    if (pupil.madeBy !== teacher)
      throw new QuizzleError('refused', 'not-your-pupils-account', { name: pupil.name });
    return pupil;
  };

  return {
    /** How many accounts `addPupils` would make. It throws the same refusals, before any password is hashed. */
    countNewPupils: (teacher: string, typedClass: string, listed: string[]) =>
      planPupils(teacher, typedClass, listed).fresh.length,

    /** Each new pupil takes the next of the `cards`, under another name if its own is taken. */
    addPupils(
      teacher: string,
      typedClass: string,
      listed: string[],
      cards: (CardHashes & { name: string })[],
      now: number,
    ): { pupils: NamedPupil[]; known: string[] } {
      const { group, fresh, known } = planPupils(teacher, typedClass, listed);
      if (fresh.length > cards.length) throw new QuizzleError('busy', 'class-just-changed');
      // One read of them all spares a cluster a round trip for each.
      accounts.findAll(cards.map(({ name }) => name));
      const added = cards.slice(0, fresh.length).map(({ name: wanted, passwordHash, cardHash }, at) => {
        let name = wanted;
        while (accounts.find(name)) name = newAccountName();
        commit({ kind: 'register', name, passwordHash });
        commit({ kind: 'update', name, fields: { pupil: true, cardHash } });
        return { name, realName: fresh[at] as string, madeBy: teacher, joinedAt: now };
      });
      classes.save({ ...group, pupils: [...group.pupils, ...added] });
      return { pupils: added.map(namesOf), known };
    },

    checkMayResetPupil: (teacher: string, typedClass: string, typed: string): void =>
      void resettable(teacher, typedClass, typed),

    resetPupil(teacher: string, typedClass: string, typed: string, hashes: CardHashes): NamedPupil {
      const pupil = resettable(teacher, typedClass, typed);
      commit({ kind: 'update', name: pupil.name, fields: { ...hashes, tokens: [] } });
      return namesOf(pupil);
    },

    renamePupil(teacher: string, typedClass: string, typed: string, realName: string): NamedPupil {
      const group = classes.taughtBy(teacher, typedClass);
      const pupil = pupilNamed(group, typed);
      const renamed = { ...pupil, realName: checkedRealName(realName) };
      classes.save({ ...group, pupils: group.pupils.map((each) => (each === pupil ? renamed : each)) });
      return namesOf(renamed);
    },

    movePupil(
      teacher: string,
      typedClass: string,
      typed: string,
      typedTarget: string,
      now: number,
    ): NamedPupil {
      const [group, target] = [classes.taughtBy(teacher, typedClass), classes.taughtBy(teacher, typedTarget)];
      const pupil = pupilNamed(group, typed);
      if (membersOf(target).includes(pupil.name))
        throw new QuizzleError('refused', 'already-in-class', { name: pupil.realName, class: target.name });
      // Nobody could reset the password there.
      if (pupil.madeBy && !teaches(target, pupil.madeBy))
        throw new QuizzleError('refused', 'maker-not-in-class', {
          teacher: pupil.madeBy,
          class: target.name,
        });
      checkRoomForPupils(target, 1);
      const movedPupils = [...(group.movedPupils ?? [])];
      if (classes.hasWorkOf(group, pupil.name))
        movedPupils.push({ name: pupil.name, realName: pupil.realName, moved: true });
      if (movedPupils.length > MAX_PUPILS)
        throw new QuizzleError('quota-exceeded', 'too-many-moved-pupils', { most: MAX_PUPILS });
      classes.save({ ...group, pupils: group.pupils.filter((each) => each !== pupil), movedPupils });
      classes.save({ ...target, pupils: [...target.pupils, { ...pupil, joinedAt: now }] });
      return namesOf(pupil);
    },
  };
}
