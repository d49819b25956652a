import type { Command } from 'commander';
import { counted, printable } from '../src/base/text.js';
import { DEFAULT_PRACTICE_WORDS, MAX_PRACTICE_WORDS, type Request } from '../src/protocol/messages.js';
import { MAX_NEW_PER_DAY } from '../src/protocol/study.js';
import { define } from './define.js';
import { LEVEL_OPTION, REVERSE_OPTION, STRICT_OPTION, withDirection } from './match-options.js';
import { wholeNumber } from './options.js';
import { type Ask, query, stats } from './queries.js';
import { suspendedView } from './views/progress.js';

export type PracticeOptions = Request<'practice'> & {
  reverse?: boolean;
  flashcards?: boolean;
  match?: string;
};

export interface StudyRunner {
  ask: Ask;
  practice(options: PracticeOptions): Promise<void>;
}

export function addPracticeCommands(program: Command, run: StudyRunner): void {
  define(
    program,
    'practice',
    'review the words that are due, or learn new ones',
    'practice',
    'practice --deck fr-en --level 1',
    'practice --deck "Unit 4" --all --reverse',
  )
    .option('--deck <deck>', 'only this deck, with new words after those that are due')
    .option(...LEVEL_OPTION)
    .option(...REVERSE_OPTION)
    .option(...STRICT_OPTION)
    .option('--all', 'revise words whether they are due or not')
    .option('--tag <tag>', 'revise the words that have this tag')
    .option('--missed', 'revise the words that you have ever missed')
    .option('--match <match>', "revise the missed words of a match's report")
    .option('--flashcards', 'flip each card and grade yourself, instead of typing')
    .option(
      '--words <count>',
      `how many at most (default: ${DEFAULT_PRACTICE_WORDS}, or ${MAX_PRACTICE_WORDS} to revise)`,
      wholeNumber(1, MAX_PRACTICE_WORDS),
    )
    .action((options) => run.practice(options));
  define(
    program,
    'stats',
    'show the words you know, the coming reviews and the days you studied',
    'stats',
  ).action(() => run.ask(stats()));
  define(program, 'new-words', 'show or set how many new words practice teaches a day', 'new-words 10')
    .argument('[count]', `0 to ${MAX_NEW_PER_DAY}`, wholeNumber(0, MAX_NEW_PER_DAY))
    .action((newPerDay) =>
      run.ask(
        query(
          'studySettings',
          { newPerDay },
          (reply) => `Practice teaches up to ${counted(reply.newPerDay, 'new word')} a day.`,
        ),
      ),
    );
  for (const [name, about, result] of [
    ['suspend', 'leave a word out of practice', 'is suspended'],
    ['unsuspend', 'bring a suspended word back', 'is back in practice'],
  ] as const)
    define(program, `${name} <deck> <word...>`, about, `${name} it-en cane`)
      .option(...REVERSE_OPTION)
      .action((deck: string, parts: string[], { reverse }) => {
        const request = withDirection({ deck, word: parts.join(' '), stop: name === 'unsuspend', reverse });
        return run.ask(query('suspend', request, ({ word }) => `${printable(word)} ${result}.`));
      });
  define(program, 'suspended', 'list the words that you have suspended', 'suspended').action(() =>
    run.ask(query('suspended', {}, (reply, { prefix }) => suspendedView(reply, prefix))),
  );
}
