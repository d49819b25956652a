import { counted } from '../../src/base/text.js';
import { startPractice } from '../../src/client/model/own-practice.js';
import type { PracticeState } from '../../src/client/model/practice.js';
import { reverseOf } from '../../src/protocol/deck-names.js';
import type { PracticeOptions } from '../study-commands.js';
import { bold, dim } from '../style.js';
import { runSitting } from './sitting.js';
import type { Terminal } from './terminal.js';

/** Studies the words that the server picks. */
export async function practise(terminal: Terminal, options: PracticeOptions): Promise<void> {
  const { client, screen, json, prefix } = terminal;
  const { flashcards, reverse, match, ...wanted } = options;
  if (match !== undefined) {
    const { deck, missed } = await client.request('report', { match });
    Object.assign(wanted, { deck: deck || undefined, only: missed.map(({ word }) => word) });
  }
  if (reverse) wanted.deck = reverseOf(wanted.deck ?? '');
  const isScript = json || !screen.isLive;
  const { practice, due, newLeft } = await startPractice(client.request.bind(client), wanted, {
    style: flashcards ? 'flashcards' : isScript ? 'script' : 'typed',
    repeats: isScript ? 'never' : 'three-times',
  });
  const { state } = practice;
  terminal.note(practice.step ? introduction(state, due, isScript) : whyNothing(state, newLeft, prefix));
  await runSitting(terminal, practice);
}

function whyNothing({ options }: PracticeState, newLeft: number, prefix: string): string {
  if (options.revision) return 'There is no such word to revise.';
  const revise = `\`${prefix}practice --all\` revises words that are not due`;
  return newLeft === 0
    ? `Nothing is due, and you have had today's new words.\n${revise}, and \`${prefix}new-words COUNT\` allows more.`
    : `Nothing is due, and you have met every word here.\n${revise}; or try another --deck or --level.`;
}

function introduction({ exercises, options }: PracticeState, due: number, isScript: boolean): string {
  const fresh = exercises.filter(({ isNew }) => isNew).length;
  const old = exercises.length - fresh;
  const reviews = options.revision
    ? `${counted(old, 'word')} to revise`
    : `${old < due ? `${old} of ` : ''}${counted(due, 'due word')}`;
  const parts = [old > 0 && reviews, fresh > 0 && counted(fresh, 'new word')];
  const commands = '\n/right counts an answer as right, /undo takes it back, /suspend drops a word.';
  const help = `Enter alone shows the answer; /quit stops.${isScript ? '' : commands}`;
  return `${bold('Practice:')} ${parts.filter(Boolean).join(' and ')}. ${dim(help)}`;
}
