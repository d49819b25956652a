import type { Command } from 'commander';
import { define } from './define.js';
import { type Ask, query } from './queries.js';
import { homeworkView } from './views/assignments.js';

export function addHomeworkCommand(
  program: Command,
  ask: Ask,
  open: (assignment: string) => Promise<void>,
): void {
  define(
    program,
    'homework [assignment]',
    'list your homework and tests, or do one',
    'homework',
    'homework 3f9c01b27ad4',
  ).action((assignment) =>
    assignment === undefined
      ? ask(query('homework', {}, (reply, { prefix }) => homeworkView(reply, prefix)))
      : open(assignment),
  );
}
