import type { Command } from 'commander';
import { counted, printable } from '../src/base/text.js';
import {
  DEFAULT_INVITE_DAYS,
  type InviteSummary,
  MAX_INVITE_DAYS,
  MAX_INVITE_USES,
} from '../src/protocol/registration.js';
import { define } from './define.js';
import { wholeNumber } from './options.js';
import { type Ask, type Query, query } from './queries.js';
import { bold, dim } from './style.js';

/** `invite` and its subcommands: a teacher's at the top level, and the admin's under `admin`. */
export function addInviteCommands(parent: Command, ask: Ask): void {
  const isAdmin = parent.name() === 'admin';
  const name = isAdmin ? 'admin invite' : 'invite';
  const invite = define(parent, 'invite', 'make a link with which people can register', `${name} --uses 30`)
    .option('--uses <count>', 'for how many people (default: 1)', wholeNumber(1, MAX_INVITE_USES))
    .option(
      '--days <count>',
      `for how long (default: ${DEFAULT_INVITE_DAYS})`,
      wholeNumber(1, MAX_INVITE_DAYS),
    )
    .action((options) => ask(createInvite(options)));
  if (isAdmin) invite.option('--teacher', 'those who use it become teachers');
  define(invite, 'list', 'list those that still work', `${name} list`).action(() =>
    ask(
      query(
        'invites',
        {},
        ({ invites }) =>
          invites.map((each) => `${dim(each.id)}  ${termsOf(each)}`).join('\n') ||
          'You have no invitation that still works.',
      ),
    ),
  );
  define(invite, 'revoke <id>', 'end one', `${name} revoke 5f2c9a1b7e04`).action((id) =>
    ask(query('revokeInvite', { id }, () => 'That invitation no longer works.')),
  );
}

export function addTeacherCommands(admin: Command, ask: Ask): void {
  define(admin, 'teacher <name>', 'let a user run classes when registration is not open', 'admin teacher ada')
    .option('--revoke', 'take that back')
    .action((name, { revoke }) =>
      ask(
        query(
          'setTeacher',
          { name, teacher: !revoke },
          (reply) => `${printable(reply.name)} is ${revoke ? 'no longer' : 'now'} a teacher.`,
        ),
      ),
    );
  define(admin, 'teachers', 'list the teachers', 'admin teachers').action(() =>
    ask(
      query('teachers', {}, ({ teachers }) => teachers.map(printable).join('\n') || 'Nobody is a teacher.'),
    ),
  );
}

function createInvite(options: { uses?: number; days?: number; teacher?: boolean }): Query {
  return query('createInvite', options, ({ code, link, ...invite }) =>
    [
      `${bold(printable(link))}${link.startsWith('/') ? dim("  (after your server's address)") : ''}`,
      `In a terminal: wordquizzle register NAME --invite ${printable(code)}`,
      `${termsOf(invite)} It is not shown again.`,
    ].join('\n'),
  );
}

function termsOf({ usesLeft, expiresAt, teacher }: InviteSummary): string {
  const people = teacher ? counted(usesLeft, 'teacher') : counted(usesLeft, 'person', 'people');
  return `For ${people}, until ${new Date(expiresAt).toLocaleString()}.`;
}
