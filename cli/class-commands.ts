import { Argument, type Command, Option } from 'commander';
import { define } from './define.js';
import { type ClientOptions, wholeNumber } from './options.js';
import type { Query } from './queries.js';

type ClassQueries = typeof import('./commands/classes.js');

const MAX_COLUMN = 100;
const load = () => import('./commands/classes.js');

/** Returns `class`, to which the commands for a class's work are added. */
export function addClassCommands(program: Command, client: () => ClientOptions): Command {
  const ask = async (choose: (queries: ClassQueries) => Query | Promise<Query>) => {
    const [{ askLoggedIn }, queries] = await Promise.all([import('./commands/ask.js'), load()]);
    await askLoggedIn(await choose(queries), client());
  };
  const parent = define(
    program,
    'class',
    'teach or join a class',
    'class create 7B',
    'class add 7B names.xlsx',
  );
  const add = (usage: string, description: string, example: string) =>
    define(parent, usage, description, `class ${example}`);

  add('list', 'list your classes', 'list').action(() => ask((queries) => queries.classes));
  add('create <class>', 'make a class', 'create 7B').action((name) => ask((queries) => queries.create(name)));
  add('show <class>', 'show a class; to its teachers, also the pupils', 'show 7B').action((name) =>
    ask((queries) => queries.show(name)),
  );

  withRosterOptions(
    add('preview <file>', 'read a list of names as add would; needs no server', 'preview names.xlsx'),
  ).action(async (file, options) => (await load()).preview(file, { ...client(), ...options }));
  withRosterOptions(
    add('add <class> <file>', 'make an account for each name in a list', 'add 7B names.xlsx'),
  ).action((name, file, options) => ask((queries) => queries.addPupils(name, file, options)));
  add(
    'reset-password <class> <name>',
    'make a pupil a new password and card, and end the old ones',
    'reset-password 7B "Anna Rossi"',
  ).action((name, pupil) => ask((queries) => queries.resetPupil(name, pupil)));
  add(
    'rename-pupil <class> <name> <real-name>',
    "change a pupil's real name",
    'rename-pupil 7B "Ana Rossi" "Anna Rossi"',
  ).action((name, pupil, realName) => ask((queries) => queries.renamePupil(name, pupil, realName)));
  add(
    'move <class> <name> <to>',
    'move a pupil to another of your classes; their work stays in this one',
    'move 7B "Anna Rossi" 7C',
  ).action((name, pupil, to) => ask((queries) => queries.movePupil(name, pupil, to)));
  add(
    'remove <class> <name>',
    'remove a pupil with their work, and an account that was made for the class',
    'remove 7B "Anna Rossi"',
  ).action((name, pupil) => ask((queries) => queries.removePupil(name, pupil)));

  add('link <class>', 'show the link by which people with an account join', 'link 7B --new')
    .addOption(new Option('--new', 'make a new one, which ends the old').conflicts('off'))
    .option('--off', 'let nobody else join')
    .action((name, options) => ask((queries) => queries.link(name, options.off ? false : options.new)));
  add('join <link>', 'join a class by its link or code', 'join K7QM4TZPX2AB --name "Anna Rossi"')
    .option('--name <real-name>', "what its teachers see (default: your account's name)")
    .action((code, { name }) => ask((queries) => queries.join(code, name)));
  add('leave <class>', 'leave a class', 'leave 7B').action((name) => ask((queries) => queries.leave(name)));

  add('add-teacher <class> <name>', 'invite another user to teach the class too', 'add-teacher 7B bo').action(
    (name, teacher) => ask((queries) => queries.addTeacher(name, teacher)),
  );
  add('accept <class>', 'accept an invitation to teach a class', 'accept 7B').action((name) =>
    ask((queries) => queries.respond(name, true)),
  );
  add('decline <class>', 'decline an invitation to teach a class', 'decline 7B').action((name) =>
    ask((queries) => queries.respond(name, false)),
  );
  add('remove-teacher <class> <name>', 'take a teacher off your class', 'remove-teacher 7B bo').action(
    (name, teacher) => ask((queries) => queries.removeTeacher(name, teacher)),
  );
  add('rename <class> <name>', 'rename a class', 'rename 7B 8B').action((name, newName) =>
    ask((queries) => queries.change({ class: name, name: newName })),
  );
  add('weekly-table <class>', "turn the class's weekly table on or off", 'weekly-table 7B off')
    .addArgument(new Argument('<state>').choices(['on', 'off']))
    .action((name, state) => ask((queries) => queries.change({ class: name, weeklyTable: state === 'on' })));
  add('archive <class>', 'close a class, and keep its results', 'archive 7B')
    .option('--undo', 'open it again')
    .action((name, { undo }) => ask((queries) => queries.change({ class: name, archived: !undo })));
  add('delete <class>', 'delete a class, its results and the accounts made for it', 'delete 7B').action(
    (name) => ask((queries) => queries.deleteClass(name)),
  );
  return parent;
}

function withRosterOptions(command: Command): Command {
  return command
    .option('--columns <numbers>', 'the columns that make up a name, such as 3,2', (text) =>
      text.split(',').map((number) => wholeNumber(1, MAX_COLUMN)(number.trim())),
    )
    .option('--encoding <name>', 'such as windows-1250, if letters come out wrong')
    .option('--sheet <name>', "a workbook's sheet (default: the first)");
}
