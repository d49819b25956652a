import type { Command } from 'commander';
import { counted } from '../src/base/text.js';
import type { Request } from '../src/index.js';
import { define } from './define.js';
import { UsageError } from './failure.js';
import { wholeNumber } from './options.js';
import { type Ask, type Query, query } from './queries.js';
import { appealsView, appealView, ownAppealsView } from './views/appeals.js';

export function addPlayerAppealCommands(program: Command, ask: Ask): void {
  define(
    program,
    'appeal <word...>',
    'say that your answer to a word was right',
    'appeal mare',
    'appeal mare --answer ocean',
  )
    .option('--answer <text>', 'which of your wrong answers (default: the latest)')
    .option('--deck <deck>', 'in which deck')
    .action((parts, { answer, deck }) => {
      const wanted: Request<'appeal'> = { word: parts.join(' '), typed: answer, deck };
      return ask(query('appeal', wanted, appealView));
    });
  define(program, 'appeals', 'list your appeals: waiting, accepted or rejected', 'appeals').action(() =>
    ask(query('myAppeals', {}, (reply, { prefix }) => ownAppealsView(reply, prefix))),
  );
}

/** Adds the commands that settle appeals. A deck's owner has them under `deck`, and the admin under `admin`. */
export function addAppealCommands(parent: Command, whose: string, ask: Ask): void {
  const command = `${parent.name()} appeals`;
  const appeals = define(
    parent,
    'appeals',
    `list the answers that players say ${whose} should accept`,
    command,
    `${command} accept 1 3`,
  )
    .option('--accepted', 'list those that were accepted instead')
    .action(({ accepted }) => ask(listAppeals(command, accepted)));
  for (const [verb, description] of [
    ['accept', 'add these answers to their decks'],
    ['reject', 'drop these appeals, or take back ones that were accepted'],
  ] as const) {
    define(appeals, verb, description, `${command} ${verb} 1 3`, `${command} ${verb} --all`)
      .argument(
        '[numbers...]',
        'as the list shows them',
        (text, earlier: number[]) => [...earlier, wholeNumber(1, 2 ** 31)(text)],
        [],
      )
      .option('--all', 'all that are open')
      .action((ids: number[], { all = false }) => {
        if (all === ids.length > 0) throw new UsageError('numbers-or-all');
        return ask(settleAppeals(verb === 'accept', all ? undefined : ids));
      });
  }
}

/** `command` is how this list is asked for, such as `deck appeals`. */
function listAppeals(command: string, accepted?: boolean): Query {
  return query('appeals', { accepted }, (reply, { prefix }) => {
    const run = (rest: string) => `\`${prefix}${command} ${rest}\``;
    const footer = accepted
      ? `${run('reject NUMBER…')} takes one back.`
      : `${run('accept NUMBER…')} adds the good ones to their decks; ${run('reject --all')} clears the rest.`;
    return appealsView(reply.appeals, footer);
  });
}

/** Without `ids`, it settles every open appeal. */
function settleAppeals(accept: boolean, ids: number[] | undefined): Query {
  return async (client) => {
    const chosen = ids ?? (await client.request('appeals')).appeals.map(({ id }) => id);
    const done = `${accept ? 'Accepted' : 'Rejected'} ${counted(new Set(chosen).size, 'answer')}.`;
    return query('settleAppeals', { ids: chosen, accept }, (reply) => appealsView(reply.appeals, done))(
      client,
    );
  };
}
