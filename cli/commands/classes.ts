import { counted, printable } from '../../src/base/text.js';
import { inEnglish, message } from '../../src/i18n/messages.js';
import type { Request } from '../../src/index.js';
import type { Roster, RosterOptions } from '../../src/words/roster/read.js';
import { confirm } from '../confirm.js';
import type { ClientOptions } from '../options.js';
import { printResult } from '../output.js';
import { type Query, query } from '../queries.js';
import { classesView, classView, joiningView, loginCardsView, rosterView } from '../views/classes.js';
import { list } from '../views/format.js';

type FileOptions = RosterOptions & { columns?: number[] };

async function readRoster(file: string, { columns, encoding, sheet }: FileOptions): Promise<Roster> {
  const [{ readWith }, { rosterOfBytes }] = await Promise.all([
    import('../../src/words/lists/file.js'),
    import('../../src/words/roster/read.js'),
  ]);
  const roster = await readWith(file, (bytes) =>
    rosterOfBytes(bytes, { encoding, sheet, nameColumns: columns }),
  );
  for (const note of roster.notes) process.stderr.write(`${inEnglish(note)}\n`);
  return roster;
}

export async function preview(file: string, options: FileOptions & ClientOptions): Promise<void> {
  const roster = await readRoster(file, options);
  printResult(options, { pupils: roster.names, skipped: roster.skipped }, () => rosterView(roster));
}

export async function addPupils(name: string, file: string, options: FileOptions): Promise<Query> {
  const roster = await readRoster(file, options);
  // Standard error may be a script's log, which needs only the rows that were not understood.
  const shown = rosterView(process.stderr.isTTY ? roster : { ...roster, names: [] });
  if (shown) process.stderr.write(`${shown}\n`);
  await confirm(`Add ${counted(roster.names.length, 'pupil')} to ${name}?`);
  return query('addPupils', { class: name, pupils: roster.names }, ({ pupils, known }) =>
    [
      ...(pupils.length > 0 ? [loginCardsView(pupils)] : []),
      ...(known.length > 0 ? [`Already in the class: ${list(known)}.`] : []),
    ].join('\n'),
  );
}

export const classes = query('classes', {}, classesView);

export const create = (name: string) =>
  query('createClass', { class: name }, (reply, { prefix }) =>
    printable(`${reply.class} is made. \`${prefix}class add "${reply.class}" FILE\` adds its pupils.`),
  );

export const show = (name: string) => query('class', { class: name }, classView);

export const change = (changes: Request<'changeClass'>) =>
  query('changeClass', changes, (reply) => classView({ ...reply, pupils: undefined }));

/** Renews or ends the class's link. Without `joining` it only shows the link, but still refuses a pupil. */
export const link = (name: string, joining: boolean | undefined) =>
  query('changeClass', { class: name, joining }, joiningView);

export const resetPupil = (name: string, pupil: string) =>
  query('resetPupil', { class: name, name: pupil }, (card) => loginCardsView([card]));

export const renamePupil = (name: string, pupil: string, realName: string) =>
  query('renamePupil', { class: name, name: pupil, pupil: realName }, (reply) =>
    printable(`${reply.name} is now listed as ${reply.pupil}.`),
  );

export const movePupil = (name: string, pupil: string, to: string) =>
  query('movePupil', { class: name, name: pupil, to }, (reply) =>
    printable(`${reply.pupil} is now in ${to}. Their work so far stays in ${name}.`),
  );

export async function removePupil(name: string, pupil: string): Promise<Query> {
  await confirm(
    `Remove ${pupil}? Their work in ${name} is deleted, and so is an account that was made for it.`,
  );
  return query('removePupil', { class: name, name: pupil }, (reply) =>
    printable(`${reply.pupil} is removed${reply.deleted ? ', and their account deleted' : ''}.`),
  );
}

export function join(code: string, pupil: string | undefined): Query {
  return async (client) => {
    const found = await client.request('classByCode', { code });
    if (!found.isMember) {
      process.stderr.write(`${inEnglish(message('join-class.seen'))}\n`);
      await confirm(`Join ${found.class}, taught by ${found.teachers.join(', ')}?`);
    }
    return query('joinClass', { code, pupil }, (reply) => printable(`You are in ${reply.class}.`))(client);
  };
}

export async function leave(name: string): Promise<Query> {
  await confirm(`Leave ${name}? Your work for it is deleted.`);
  return query('leaveClass', { class: name }, () => printable(`You have left ${name}.`));
}

export const addTeacher = (name: string, teacher: string) =>
  query('addTeacher', { class: name, name: teacher }, (reply) =>
    printable(
      `${reply.name} is invited to teach ${name}, and can accept on the page or with \`class accept\`.`,
    ),
  );

export const respond = (name: string, accept: boolean) =>
  query('respondToClass', { class: name, accept }, (reply) =>
    printable(accept ? `You now teach ${reply.class} too.` : `You have declined to teach ${reply.class}.`),
  );

export async function removeTeacher(name: string, teacher: string): Promise<Query> {
  await confirm(inEnglish(message('class.remove-teacher-confirm', { name: teacher })));
  return query('removeTeacher', { class: name, name: teacher }, (reply) =>
    printable(`${reply.name} no longer teaches ${name}.`),
  );
}

export function deleteClass(name: string): Query {
  return async (client) => {
    const { id, pupils } = await client.request('class', { class: name });
    const accounts = pupils?.filter(({ goesWithClass }) => goesWithClass).length;
    if (accounts !== undefined)
      await confirm(`Delete ${name}? ${inEnglish(message('class.delete-warning', { accounts }))}`);
    return query('deleteClass', { class: id }, (reply) =>
      printable(`${reply.class} is deleted, with ${counted(reply.accounts, 'account')}.`),
    )(client);
  };
}
