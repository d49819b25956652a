import { counted, printable } from '../../src/base/text.js';
import type { Reply } from '../../src/index.js';
import type { ClassDetails, Classmates, LoginCard } from '../../src/protocol/classes.js';
import type { Roster } from '../../src/words/roster/read.js';
import { bold, dim } from '../style.js';
import { columns, list, widthOf } from './format.js';
import { friendsView } from './people.js';

export function classesView({
  classes,
  invitations = [],
}: Pick<Reply<'classes'>, 'classes' | 'invitations'>): string {
  if (classes.length + invitations.length === 0)
    return 'You are in no class. `wordquizzle class create NAME` makes one, and `wordquizzle class join LINK` joins one.';
  const invited = invitations.map(({ id, class: name, teachers }) =>
    printable(
      `You are invited to teach ${name} with ${list(teachers)}. Answer with \`class accept ${id}\` or \`class decline ${id}\`.`,
    ),
  );
  return classes
    .map(({ id, class: name, role, size, archived }) => {
      const facts = `${role}, ${counted(size, 'pupil')}${archived ? ', archived' : ''}`;
      return `${dim(printable(id))}  ${bold(printable(name))}  ${dim(printable(facts))}`;
    })
    .concat(invited)
    .join('\n');
}

export function joiningView({ code, link }: ClassDetails): string {
  if (!code || !link) return 'Joining by link is off.';
  return printable(`People with an account join at ${link} or with \`wordquizzle class join ${code}\`.`);
}

export function classView(details: ClassDetails): string {
  const { pupils, movedPupils = [], invited, teachers, size, archived, weeklyTable } = details;
  const heading = [
    `${bold(printable(details.class))}: ${counted(size, 'pupil')}${archived ? ', archived' : ''}`,
    `Taught by ${list(teachers)}. The weekly table is ${weeklyTable ? 'on' : 'off'}.`,
    ...(invited ? [`Invited to teach: ${list(invited)}.`] : []),
  ];
  if (!pupils) return heading.join('\n');
  const width = widthOf(pupils.map(({ name }) => name));
  const rows = pupils.map(
    ({ name, pupil, madeBy, goesWithClass }) =>
      `  ${printable(`${name.padEnd(width)}  ${pupil}`)}${madeBy || goesWithClass ? '' : dim('  (joined by link)')}`,
  );
  const moved = movedPupils.map(({ name, pupil }) => `${pupil} (${name})`);
  const kept =
    moved.length > 0 ? [dim(`Moved to another class, with their work kept here: ${list(moved)}.`)] : [];
  return [...heading, joiningView(details), ...rows, ...kept].join('\n');
}

export function loginCardsView(cards: LoginCard[]): string {
  const blocks = cards.map(
    ({ pupil, name, password, link }) =>
      `${bold(printable(pupil))}\n  Name      ${printable(name)}\n  Password  ${printable(password)}\n  Link      ${printable(link)}\n`,
  );
  return [...blocks, dim('Passwords and links are shown only this once.')].join('\n');
}

export function rosterView({ names, columns: all, nameColumns, skipped }: Roster): string {
  const unused = all.filter(({ number }) => !nameColumns.includes(number));
  return [
    ...names.map((name, at) => `${dim(columns([at + 1], [3]))}  ${printable(name)}`),
    ...skipped.map(({ line, text }) => dim(`Line ${line} is left out: ${printable(text)}`)),
    ...(unused.length > 0
      ? [dim(`Columns that are not kept: ${list(unused.map(({ number, label }) => `${number} (${label})`))}`)]
      : []),
  ].join('\n');
}

export function classmatesView(name: string, { classmates, week }: Classmates): string {
  const table = week?.map((row) => `${columns([row.points], [7])}  ${printable(row.name)}`) ?? [];
  return [
    bold(printable(name)),
    classmates.length > 0 ? friendsView({ friends: classmates }, '') : 'No classmates yet.',
    ...(table.length > 0 ? [dim('This week'), ...table] : []),
  ].join('\n');
}
