import * as v from 'valibot';
import {
  DEFAULT_INVITE_DAYS,
  type InviteSummary,
  MAX_INVITE_DAYS,
  MAX_INVITE_USES,
  type Registration,
} from '../registration.js';
import type { Empty } from '../types.js';
import { request, shape } from './declare.js';
import { flag, text, whole } from './fields.js';

export const registration = {
  /** Replies `{registration, mayTeach, mayInvite}`; needs no login. `registration` is `open`, `invite` or `closed`. */
  registration: request(
    230,
    {},
    shape<{ registration: Registration; mayTeach: boolean; mayInvite: boolean }>(),
    { serial: true, retry: 'repeat' },
  ),
  /** Replies `{id, usesLeft, expiresAt, teacher, code, link}`; for the admin and for teachers. Only the admin gives `teacher`. */
  createInvite: request(
    231,
    {
      uses: v.optional(whole(1, MAX_INVITE_USES), 1),
      days: v.optional(whole(1, MAX_INVITE_DAYS), DEFAULT_INVITE_DAYS),
      teacher: flag(false),
    },
    shape<InviteSummary & { code: string; link: string }>(),
    { secret: true, serial: true },
  ),
  /** Replies `{invites: [{id, usesLeft, expiresAt, teacher}]}`: those of yours that still work. */
  invites: request(232, {}, shape<{ invites: InviteSummary[] }>(), { serial: true, retry: 'repeat' }),
  /** Replies `{}`. */
  revokeInvite: request(233, { id: text() }, shape<Empty>(), { serial: true }),
  /** Replies `{name}`. A teacher may make classes and accounts when registration is not open. */
  setTeacher: request(234, { name: text(), teacher: flag(true) }, shape<{ name: string }>(), {
    serial: true,
    admin: true,
  }),
  /** Replies `{teachers}`, their names. */
  teachers: request(235, {}, shape<{ teachers: string[] }>(), { serial: true, admin: true }),
};
