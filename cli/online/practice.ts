import { counted, printable } from '../../src/base/text.js';
import { PracticeModel } from '../../src/client/model/practice.js';
import { hasCode } from '../../src/client/refusals.js';
import type { Request } from '../../src/index.js';
import type { Exercise } from '../../src/protocol/messages.js';
import { bold, dim } from '../style.js';
import { direction } from '../views/format.js';
import { questionView } from '../views/match.js';
import { missedView } from '../views/report.js';
import { verdictView } from '../views/verdict.js';
import { interruptFor } from './invitations.js';
import type { Terminal } from './terminal.js';

/** Asks the words that the server picks. A person then gets each missed word once more. */
export async function practise(terminal: Terminal, request: Request<'practice'>): Promise<void> {
  const { client, model, screen, json, prefix } = terminal;
  const { exercises, due } = await client.request('practice', request);
  const practice = PracticeModel.start(client.request.bind(client), exercises, screen.isLive);
  terminal.note(introduction(exercises, due));

  while (practice.exercise) {
    const { index, queue } = practice.state;
    const { deck, word, from, to } = practice.exercise;
    if (deck !== queue[index - 1]?.deck) terminal.note(dim(`\n${printable(deck)} · ${direction(from, to)}`));
    terminal.show({ event: 'question', index, ...practice.exercise });
    const line = await terminal.readLine(
      questionView({ index, word }, queue.length),
      () => !model.invitations.urgent,
    );
    if (line === undefined && model.invitations.urgent) {
      await interruptFor(terminal, model.invitations.urgent);
      terminal.note(dim('\nBack to your practice.'));
      continue;
    }
    if (typeof line !== 'string' || (!json && line.trim() === '/quit')) break;
    const verdict = await practice.answer(line).catch((error) => {
      if (!hasCode(error, 'unknown-word', 'interrupted')) throw error;
      screen.note(printable(error.message));
    });
    if (verdict) terminal.show({ event: 'verdict', ...verdict }, verdictView(verdict, line, false));
  }
  const { answered, right, missed } = practice.summary;
  const lines = [
    `\n${bold(`${right} of ${answered} right`)} at the first try.`,
    ...missedView(missed, prefix),
  ];
  terminal.show({ event: 'practiceEnded', ...practice.summary }, answered > 0 ? lines.join('\n') : undefined);
}

function introduction(exercises: Exercise[], due: number): string {
  if (exercises.length === 0)
    return 'Nothing is due, and you have met every word here. Try another --deck or --level.';
  const fresh = exercises.filter(({ isNew }) => isNew).length;
  const old = exercises.length - fresh;
  const parts = [
    old > 0 && `${old < due ? `${old} of ` : ''}${counted(due, 'due word')}`,
    fresh > 0 && counted(fresh, 'new word'),
  ];
  return `${bold('Practice:')} ${parts.filter(Boolean).join(' and ')}. ${dim('Enter alone shows the answer; /quit stops.')}`;
}
