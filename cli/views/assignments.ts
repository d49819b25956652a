import { counted, printable } from '../../src/base/text.js';
import { ownStatusLine, statusLine, termsLine, testRules } from '../../src/client/assignments.js';
import { inEnglish, type Message, message } from '../../src/i18n/messages.js';
import {
  type AssignmentResults,
  type AssignmentSummary,
  failedFirst,
  isFinished,
  type Mark,
  type MarkBook,
  type OpenAssignment,
  type OwnAssignment,
  type PupilTerm,
  VERDICT_OF_MARK,
} from '../../src/protocol/assignments.js';
import { type Reply, SHOWN_ANSWERS } from '../../src/protocol/messages.js';
import { bold, cyan, dim, green, red } from '../style.js';
import { asArgument, direction, list, widthOf } from './format.js';
import { verdictView } from './verdict.js';

const SHOWN_FAILED = 10;
const SHOWN_DUE = 5;

const say = (text: Message) => printable(inEnglish(text));

export function headingView(each: AssignmentSummary): string {
  const limit = each.minutes ? ` · ${counted(each.minutes, 'minute')}` : '';
  return `${bold(printable(each.title))} · ${printable(each.class)} · ${say(termsLine(each, each.due))}${limit}`;
}

const rowView = (each: AssignmentSummary, state: string) =>
  `  ${cyan(printable(each.assignment))}  ${headingView(each)}\n${' '.repeat(each.assignment.length + 4)}${state}`;

export function homeworkView({ assignments }: { assignments: OwnAssignment[] }, prefix: string): string {
  if (assignments.length === 0) return 'You have no homework and no tests.';
  const rows = assignments.map((each) => rowView(each, say(ownStatusLine(each))));
  return [...rows, dim(`\`${prefix}homework ID\` opens one.`)].join('\n');
}

/** What a pupil is told on logging in. There is none if nothing is due. */
export function dueView(
  { assignments }: { assignments: OwnAssignment[] },
  prefix: string,
): string | undefined {
  const due = assignments.filter((each) => !isFinished(each));
  if (due.length === 0) return undefined;
  const more = due.length > SHOWN_DUE ? dim(` \`${prefix}homework\` lists all ${due.length}.`) : '';
  return `${bold('Work for your class')}\n${homeworkView({ assignments: due.slice(0, SHOWN_DUE) }, prefix)}${more}`;
}

export function testRulesView(test: OpenAssignment): string {
  return `${testRules(test).map(say).join('\n')}\n${dim('/skip skips a word, /hand-in ends the test, and /quit leaves it open.')}`;
}

export function testEndView(test: OpenAssignment): string {
  if (!test.marked) return say(message('test.wait'));
  const rows = test.marked.map(
    (card) =>
      `  ${bold(printable(card.word))}  ${printable(card.typed)}\n${verdictView(card, card.typed, false)}`,
  );
  return [...rows, bold(say(ownStatusLine(test)))].join('\n');
}

export function assignedView(set: AssignmentSummary & { leftOut?: string[] }, prefix: string): string {
  const { leftOut = [], assignment } = set;
  const words = list(leftOut, SHOWN_FAILED);
  return [
    headingView(set),
    ...(leftOut.length > 0 ? [inEnglish(message('assign.left-out', { count: leftOut.length, words }))] : []),
    dim(`\`${prefix}class results ${asArgument(set.class)} ${printable(assignment)}\` shows how it goes.`),
  ].join('\n');
}

export function classAssignmentsView({ assignments, total }: Reply<'classAssignments'>): string {
  if (total === 0) return say(message('marks.none'));
  const rows = assignments.map(({ finished, pupils, ...each }) => {
    const unreleased = each.released === false ? ` · ${say(message('marks.unreleased'))}` : '';
    return rowView(each, say(message('marks.finished', { finished, pupils })) + unreleased);
  });
  return [...rows, ...(total > rows.length ? [dim(`--limit ${total} lists them all.`)] : [])].join('\n');
}

function markView(mark: Mark, words: number): string {
  const { right, wrong } = mark;
  const counts = right + wrong > 0 ? ` · ${say(message('marks.first-try', { right, wrong }))}` : '';
  return say(statusLine(mark, words)) + counts;
}

/** With `showsTyped`, each pupil's answers stand under their name. */
export function resultsView(results: AssignmentResults, showsTyped: boolean, prefix: string): string {
  const { pupils, columns, words } = results;
  const names = pupils.map(({ pupil, name }) => printable(`${pupil} (${name})`));
  const width = widthOf(names, 48);
  const rows = pupils.flatMap((each, at) => [
    `  ${(names[at] as string).padEnd(width)}  ${markView(each, words)}${each.moved ? dim(` · ${say(message('marks.moved'))}`) : ''}`,
    ...(showsTyped ? columns : []).flatMap(({ word }, place) => {
      const verdict = VERDICT_OF_MARK[each.marks.charAt(place)];
      const sign = verdict === 'right' ? green('✓') : red('✗');
      return verdict ? `      ${sign} ${printable(`${word}: ${each.typed[place] || '–'}`)}` : [];
    }),
  ]);
  const failed = failedFirst(columns)
    .slice(0, SHOWN_FAILED)
    .map(
      ({ word, answers, right, asked }) =>
        `  ${bold(printable(word))}  ${list(answers, SHOWN_ANSWERS)}  ${dim(`${right} of ${asked} right`)}`,
    );
  const release = `\`${prefix}class release ${asArgument(results.class)} ${printable(results.assignment)}\``;
  return [
    headingView(results),
    ...(rows.length > 0 ? rows : [say(message('marks.no-pupils'))]),
    ...(failed.length > 0 ? [`\n${bold('Words that the class fails')}`, ...failed] : []),
    ...(results.released === false ? [dim(`\n${release} shows the pupils their marks.`)] : []),
  ].join('\n');
}

export function markBookView({ assignments, pupils }: MarkBook): string {
  if (assignments.length === 0) return say(message('marks.none'));
  const width = widthOf(pupils.map(({ pupil }) => pupil));
  const cell = (mark: Mark | null) =>
    mark && isFinished(mark) ? `${mark.right}${mark.status === 'late' ? '*' : ' '}` : '– ';
  return [
    ...assignments.map((each, at) => `${String(at + 1).padStart(3)}  ${headingView(each)}`),
    `\n${' '.repeat(width)}${dim(assignments.map((_, at) => `${at + 1} `.padStart(6)).join(''))}`,
    ...pupils.map(
      ({ pupil, marks }) =>
        printable(pupil).padEnd(width) + marks.map((mark) => cell(mark).padStart(6)).join(''),
    ),
    dim('Words right at the first try. * is late, and – is not finished.'),
  ].join('\n');
}

export function pupilTermView({ pupil, assignments, weakest }: PupilTerm): string {
  const words = weakest.map(
    ({ word, answers, missed: count }) =>
      `  ${bold(printable(word))}  ${list(answers, SHOWN_ANSWERS)}  ${dim(say(message('marks.missed', { count })))}`,
  );
  return [
    bold(printable(pupil)),
    ...assignments.map((each) => rowView(each, markView(each, each.words))),
    ...(assignments.length === 0 ? [say(message('marks.none'))] : []),
    ...(words.length > 0 ? [`\n${bold(say(message('marks.weakest')))}`, ...words] : []),
  ].join('\n');
}

export function worksheetView({ title, from, to, cards }: Reply<'worksheet'>, isKey: boolean): string {
  const width = widthOf(
    cards.map(({ word }) => word),
    36,
  );
  const digits = String(cards.length).length;
  const blank = '_'.repeat(30);
  return [
    `${isKey ? say(message('worksheet.key-title', { title })) : printable(title)} · ${direction(from, to)}`,
    ...(isKey ? [] : [`\nName: ${blank}  Date: ${'_'.repeat(12)}`]),
    ...cards.map(
      ({ word, answers }, at) =>
        `${isKey ? '' : '\n'}${String(at + 1).padStart(digits)}. ${printable(word).padEnd(width)}  ${isKey ? list(answers) : blank}`,
    ),
  ].join('\n');
}
