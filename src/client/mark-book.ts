import { type Message, message } from '../i18n/messages.js';
import {
  type AssignmentResults,
  isFinished,
  type MarkBook,
  type WorkStatus,
} from '../protocol/assignments.js';
import { formatTable, wordCells } from '../words/lists/results.js';

/** Translates a message into the reader's language. */
type Say = (text: Message) => string;

const nameHeadings = (say: Say) => [say(message('work.column-pupil')), say(message('work.column-login'))];
const statusCell = (say: Say, status: WorkStatus) => say(message('work.status-word', { status }));

/** A row for each pupil and a column for each word, which holds 1 or 0, or with `typed` the answer. */
export function resultsCsv({ columns, pupils }: AssignmentResults, say: Say, typed = false): string {
  const totals = [message('work.column-status'), message('work.column-right'), message('work.column-wrong')];
  return formatTable([
    [...nameHeadings(say), ...totals.map((each) => say(each)), ...columns.map(({ word }) => word)],
    ...pupils.map((each) => [
      each.pupil,
      each.name,
      statusCell(say, each.status),
      // A zero for a pupil who has not begun would spoil the class's average.
      ...(each.right + each.wrong > 0 ? [each.right, each.wrong] : [undefined, undefined]),
      ...wordCells(each, typed),
    ]),
  ]);
}

/** A row for each pupil and two columns for each assignment. Unfinished work has no mark, so that it spoils no average. */
export function markBookCsv({ assignments, pupils }: MarkBook, say: Say): string {
  const headings = assignments.flatMap(({ title, kind, due, words }) => [
    say(message('work.column-mark', { title, kind, due, words })),
    say(message('work.column-status')),
  ]);
  return formatTable([
    [...nameHeadings(say), ...headings],
    ...pupils.map(({ pupil, name, marks }) => [
      pupil,
      name,
      ...marks.flatMap((mark) => [
        mark && isFinished(mark) ? mark.right : undefined,
        mark ? statusCell(say, mark.status) : say(message('marks.moved')),
      ]),
    ]),
  ]);
}
