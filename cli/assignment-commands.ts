import { type Command, InvalidArgumentError } from 'commander';
import { printable } from '../src/base/text.js';
import { dateIn } from '../src/client/assignments.js';
import { localTime } from '../src/client/local-time.js';
import { markBookCsv, resultsCsv } from '../src/client/mark-book.js';
import { inEnglish, message } from '../src/i18n/messages.js';
import {
  type AssignmentResults,
  DEFAULT_ASSIGNMENTS,
  MAX_CLASS_ASSIGNMENTS,
  MAX_TEST_MINUTES,
  VERDICT_OF_MARK,
} from '../src/protocol/assignments.js';
import { MAX_CARDS } from '../src/protocol/messages.js';
import { confirm } from './confirm.js';
import { define } from './define.js';
import { UsageError } from './failure.js';
import { LEVEL_OPTION, REVERSE_OPTION, STRICT_OPTION, withDirection } from './match-options.js';
import { writeNewFile } from './new-file.js';
import { wholeNumber } from './options.js';
import { type Ask, query } from './queries.js';
import * as views from './views/assignments.js';

const DUE_HELP = 'the last day, such as 2027-03-01, in this time zone';
const CSV_OPTION = ['--csv <file>', 'save them to a new file'] as const;

/** Adds the commands for a class's homework and tests to `classes`. */
export function addAssignmentCommands(classes: Command, ask: Ask): void {
  addSettingCommands(classes, ask);
  addResultCommands(classes, ask);
}

/** A command on one assignment of a class. */
function onAssignment(classes: Command, verb: string, description: string, example = ''): Command {
  const usage = `class ${verb} 7b 3f9c01b27ad4 ${example}`.trim();
  return define(classes, `${verb} <class> <assignment>`, description, usage);
}

function withTerms(command: Command): Command {
  return command
    .option('--title <text>', "what the pupils see (default: the deck's name)")
    .option('--minutes <count>', "a test's time limit", wholeNumber(1, MAX_TEST_MINUTES))
    .option('--extra-time <name=minutes>', 'more time for one pupil; can be repeated', extraTime);
}

function addSettingCommands(classes: Command, ask: Ask): void {
  withTerms(
    define(
      classes,
      'assign <class> <deck>',
      'set a deck, or a part of one, as homework or a test',
      'class assign 7b week3 --due 2027-03-01',
      'class assign 7b week3 --due 2027-03-05 --test --reverse --minutes 15 --extra-time ada=5',
    )
      .requiredOption('--due <date>', DUE_HELP)
      .option('--test', 'one try, and no verdicts until you release them')
      .option(...REVERSE_OPTION)
      .option(...STRICT_OPTION)
      .option('--no-strict', 'forgive slips in a test too')
      .option(...LEVEL_OPTION)
      .option('--tag <tag>', 'only the words with this tag')
      .option('--range <first-last>', 'only these of the words that `deck show` lists, counted from 1', range)
      .option('--word <word>', 'only this word; can be repeated', (word, earlier: string[] = []) => [
        ...earlier,
        word,
      ]),
  ).action((name, deck, { range, word: words, ...options }) => {
    const request = { ...withDirection({ ...options, deck }), ...range, ...localTime(), class: name, words };
    return ask(query('assign', request, (reply, { prefix }) => views.assignedView(reply, prefix)));
  });
  onAssignment(classes, 'assign-failed', 'set the words that the class fails as homework')
    .option('--due <date>', `${DUE_HELP} (default: in a week)`)
    .option('--title <text>', 'what the pupils see')
    .action((name, assignment, { due = dateIn(7), title }) => {
      const request = { class: name, assignment, due, title, ...localTime() };
      return ask(query('assignFailed', request, (reply, { prefix }) => views.assignedView(reply, prefix)));
    });
  withTerms(
    onAssignment(
      classes,
      'change-assignment',
      "change an assignment's date, title or time",
      '--due 2027-03-08',
    ),
  )
    .option('--due <date>', DUE_HELP)
    .action((name, assignment, options) =>
      ask(
        query('changeAssignment', { ...options, ...localTime(), class: name, assignment }, views.headingView),
      ),
    );
  onAssignment(classes, 'delete-assignment', "delete an assignment with the pupils' answers").action(
    async (name, assignment) => {
      await confirm("Delete it with all the pupils' answers?");
      await ask(query('deleteAssignment', { class: name, assignment }, () => 'The assignment is deleted.'));
    },
  );
  onAssignment(classes, 'release', 'end a test, and show the pupils their marks').action(
    async (name, assignment) => {
      await confirm('End the test for those who are sitting it, and show the pupils the answers?');
      await ask(
        query('releaseTest', { class: name, assignment }, () => inEnglish(message('marks.released'))),
      );
    },
  );
  onAssignment(classes, 'overrule', "count a pupil's answer as right", 'ada "le vélo" --all')
    .argument('<name>', 'the pupil')
    .argument('<word>', 'the word that was asked')
    .option('--wrong', 'count it as wrong instead')
    .option('--all', 'for everyone who typed the same')
    .action((name, assignment, pupil, word, { wrong, all }) =>
      ask(
        query('overrule', { class: name, assignment, name: pupil, word, right: !wrong, all }, ({ changed }) =>
          inEnglish(message('marks.overruled', { count: changed })),
        ),
      ),
    );
}

function addResultCommands(classes: Command, ask: Ask): void {
  define(classes, 'assignments <class>', "list a class's homework and tests", 'class assignments 7b')
    .option(
      '--limit <count>',
      `how many (default: ${DEFAULT_ASSIGNMENTS})`,
      wholeNumber(1, MAX_CLASS_ASSIGNMENTS),
    )
    .action((name, { limit }) =>
      ask(query('classAssignments', { class: name, limit }, views.classAssignmentsView)),
    );
  onAssignment(
    classes,
    'results',
    'show who has done what, and the words that the class fails',
    '--csv marks.csv',
  )
    .option('--typed', 'with what each pupil typed')
    .option(...CSV_OPTION)
    .action((name, assignment, { typed = false, csv }) => {
      return ask(async (client) => {
        const results = await client.request('assignmentResults', { class: name, assignment });
        const note = csv && (await saved(csv, resultsCsv(results, inEnglish, typed)));
        return {
          payload: withAnswers(results),
          text: ({ prefix }) => note ?? views.resultsView(results, typed, prefix),
        };
      });
    });
  define(
    classes,
    'marks <class> [name]',
    "show a class's marks over the term, or one pupil's",
    'class marks 7b --csv marks.csv',
    'class marks 7b ada',
  )
    .option(...CSV_OPTION)
    .action((name, pupil, { csv }) => {
      if (pupil !== undefined && csv) throw new UsageError('marks-csv-for-class');
      if (pupil !== undefined)
        return ask(query('pupilTerm', { class: name, name: pupil }, views.pupilTermView));
      return ask(async (client) => {
        const payload = await client.request('markBook', { class: name });
        const note = csv && (await saved(csv, markBookCsv(payload, inEnglish)));
        return { payload, text: () => note ?? views.markBookView(payload) };
      });
    });
  onAssignment(classes, 'worksheet', "write an assignment's words as a sheet to print", '--key > key.txt')
    .option('--key', 'with the answers')
    .action((name, assignment, { key = false }) =>
      ask(query('worksheet', { class: name, assignment }, (reply) => views.worksheetView(reply, key))),
    );
}

/** A script gets each answer spelled out, where the protocol sends a letter for each word. */
function withAnswers({ pupils, ...results }: AssignmentResults) {
  return {
    ...results,
    pupils: pupils.map(({ marks, typed, ...pupil }) => ({
      ...pupil,
      answers: results.columns.flatMap(({ word }, place) => {
        const verdict = VERDICT_OF_MARK[marks.charAt(place)];
        return verdict ? { word, typed: typed[place], verdict } : [];
      }),
    })),
  };
}

async function saved(file: string, csv: string): Promise<string> {
  await writeNewFile(file, csv);
  return `The marks are in ${printable(file)}.`;
}

function range(text: string): { first: number; last: number } {
  const [first = 0, last = 0] = /^\d+-\d+$/.test(text) ? text.split('-').map(wholeNumber(1, MAX_CARDS)) : [];
  if (first > 0 && first <= last) return { first, last };
  throw new InvalidArgumentError('It must be two numbers, the lower first, such as 21-40.');
}

function extraTime(text: string, earlier: { name: string; minutes: number }[] = []) {
  const [, name, minutes = ''] = /^(.+)=(.*)$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('It must be a name and minutes, such as ada=5.');
  return [...earlier, { name, minutes: wholeNumber(0, MAX_TEST_MINUTES)(minutes) }];
}
