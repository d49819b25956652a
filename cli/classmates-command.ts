import type { Command } from 'commander';
import { define } from './define.js';
import type { Ask, Query } from './queries.js';
import { classesView, classmatesView } from './views/classes.js';

export function addClassmatesCommand(program: Command, ask: Ask): void {
  define(
    program,
    'classmates [class]',
    "list those whom you can challenge from your classes, and this week's table",
    'classmates',
    'classmates 7B',
  ).action((name) => ask(classmates(name)));
}

function classmates(typed: string | undefined): Query {
  return async (client) => {
    const chosen =
      typed === undefined
        ? (await client.request('classes')).classes.filter(({ archived }) => !archived)
        : [await client.request('class', { class: typed })];
    const classes = await Promise.all(
      chosen.map(async ({ id, class: name }) => ({
        class: name,
        ...(await client.request('classmates', { class: id })),
      })),
    );
    const text = () =>
      classes.map((each) => classmatesView(each.class, each)).join('\n\n') || classesView({ classes: [] });
    return { payload: { classes }, text };
  };
}
