import * as v from 'valibot';
import {
  type ClassDetails,
  type ClassInvitation,
  type Classmates,
  type ClassSummary,
  type LoginCard,
  MAX_PUPILS,
  type NamedPupil,
} from '../classes.js';
import type { Empty, Login } from '../types.js';
import { request, shape } from './declare.js';
import { client, flag, list, text, yesOrNo } from './fields.js';

/** `class` is a class's name or id. `name` is an account's name, for which a teacher may also give a real name. */
const inClass = { class: text() };
const member = { ...inClass, name: text() };
const choice = v.optional(yesOrNo);

export const classes = {
  /** Replies `{classes: [{id, class, role, archived, weeklyTable, teachers, size}], mayCreate, isPupil, invitations?: [{id, class, teachers}]}`; `isPupil` says that a teacher made the account. */
  classes: request(
    170,
    {},
    shape<{
      classes: ClassSummary[];
      mayCreate: boolean;
      isPupil: boolean;
      invitations?: ClassInvitation[];
    }>(),
    {
      cost: 5,
      retry: 'repeat',
    },
  ),
  /** Replies `{class, id}`. */
  createClass: request(171, inClass, shape<{ class: string; id: string }>(), { cost: 10 }),
  /** Replies as a row of `classes`, with `mayLeave`; to a teacher also `pupils: [{pupil, name, madeBy?, goesWithClass}]`, `movedPupils?`, `invited?`, `code?` and `link?`. */
  class: request(172, inClass, shape<ClassDetails>(), { cost: 5, retry: 'repeat' }),
  /** Replies `{pupils: [{pupil, name, password, link}], known}`: the new accounts, and the real names that the class had already. */
  addPupils: request(
    173,
    { ...inClass, pupils: list(text(), MAX_PUPILS) },
    shape<{ pupils: LoginCard[]; known: string[] }>(),
    { cost: 50, secret: true },
  ),
  /** Replies `{pupil, name, password, link}`; ends the old card, password and logins. */
  resetPupil: request(174, member, shape<LoginCard>(), { cost: 5, secret: true }),
  /** Replies `{pupil, name}`. */
  renamePupil: request(175, { ...member, pupil: text() }, shape<NamedPupil>(), { cost: 5 }),
  /** Replies `{pupil, name}`. Their work stays in the old class. */
  movePupil: request(176, { ...member, to: text() }, shape<NamedPupil>(), { cost: 10 }),
  /** Replies `{pupil, name, deleted}`; `deleted` says that the account went too. */
  removePupil: request(177, member, shape<NamedPupil & { deleted: boolean }>(), { cost: 10 }),
  /** Replies as `class`. `joining: true` makes a new link, which ends the old one. */
  changeClass: request(
    178,
    { ...inClass, name: v.optional(text()), archived: choice, weeklyTable: choice, joining: choice },
    shape<ClassDetails>(),
    { cost: 10 },
  ),
  /** Replies `{class, accounts}`, with the number of accounts that went with it. */
  deleteClass: request(179, inClass, shape<{ class: string; accounts: number }>(), { cost: 50 }),
  /** Replies `{name}`. It invites them; they teach the class once they accept with `respondToClass`. */
  addTeacher: request(180, member, shape<{ name: string }>(), { cost: 10 }),
  /** Replies `{class, id}`. Accepts or declines one of the `invitations` in `classes`. */
  respondToClass: request(198, { ...inClass, accept: yesOrNo }, shape<{ class: string; id: string }>(), {
    cost: 10,
  }),
  /** Replies `{name}`. It also takes back an invitation. */
  removeTeacher: request(181, member, shape<{ name: string }>(), { cost: 10 }),
  /** Replies `{id, class, teachers, isMember}` of the class that a code or link would join. */
  classByCode: request(
    182,
    { code: text(500) },
    shape<Pick<ClassSummary, 'id' | 'class' | 'teachers'> & { isMember: boolean }>(),
    { cost: 10, retry: 'repeat' },
  ),
  /** Replies as a row of `classes`. `pupil` is the name that the teachers see. */
  joinClass: request(183, { code: text(500), pupil: v.optional(text()) }, shape<ClassSummary>(), {
    cost: 10,
    retry: 'repeat',
  }),
  /** Replies `{}`. */
  leaveClass: request(184, inClass, shape<Empty>(), { cost: 10 }),
  /** Replies `{classmates: [{name, online}], week?: [{name, points}]}`. */
  classmates: request(185, inClass, shape<Classmates>(), { cost: 5, retry: 'repeat' }),
  /** Replies as `resume`. `card` is a card's link, or what follows `#card=` in it. */
  cardLogin: request(186, { card: text(500), online: flag(true), client }, shape<Login>(), {
    secret: true,
    logsIn: true,
    serial: true,
  }),
};
