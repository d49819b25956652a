import { counted, printable } from '../../src/base/text.js';
import type { Request, ServerEvent } from '../../src/index.js';
import { type Exercise, MAX_ANSWER_LENGTH, type MissedCard } from '../../src/protocol/messages.js';
import { isRefusal } from '../failure.js';
import { bold, dim } from '../style.js';
import { direction } from '../views/format.js';
import { missedView, questionView, verdictView } from '../views/match.js';
import { isUrgent } from './invitations.js';
import { type Seat, show } from './seat.js';

/** Asks the words that the server picks. A person then gets each missed word once more. */
export async function practise(seat: Seat, request: Request<'practice'>): Promise<void> {
  const { client, screen, json, prefix } = seat;
  const { exercises, due } = await client.request('practice', request);
  const queue = [...exercises];
  const missed: MissedCard[] = [];
  let answered = 0;
  if (!json) screen.note(introduction(exercises, due));

  for (const [index, exercise] of queue.entries()) {
    const { deck, word, from, to } = exercise;
    if (!json && deck !== queue[index - 1]?.deck)
      screen.note(dim(`\n${printable(deck)} · ${direction(from, to)}`));
    show(seat, { event: 'question', index, ...exercise });
    const text = await answerTo(seat, questionView({ index, word }, queue.length));
    if (text === undefined) break;
    const verdict = await client.request('review', { deck, word, text }).catch((error) => {
      if (!isRefusal(error, client) || !['unknown-word', 'interrupted'].includes(error.code)) throw error;
      screen.note(printable(error.message));
    });
    if (!verdict) continue;
    show(seat, { event: 'verdict', ...verdict }, verdictView(verdict, false));
    if (index >= exercises.length) continue;
    answered++;
    if (verdict.verdict === 'right') continue;
    missed.push({ word, answers: verdict.answers, typed: text.trim() || undefined });
    if (screen.isLive) queue.push(exercise);
  }
  const right = answered - missed.length;
  const summary = [
    `\n${bold(`${right} of ${answered} right`)} at the first try.`,
    ...missedView(missed, prefix),
  ];
  show(
    seat,
    { event: 'practiceEnded', answered, right, missed },
    answered > 0 ? summary.join('\n') : undefined,
  );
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

/** Nothing if the player stops, or an invitation cannot wait. */
async function answerTo({ inbox, screen, json }: Seat, prompt: string): Promise<string | undefined> {
  const next = await inbox.next({ prompt, wanted: isUrgent });
  if (next.event === 'line')
    return !json && next.text.trim() === '/quit' ? undefined : next.text.slice(0, MAX_ANSWER_LENGTH);
  screen.prompt(undefined);
  if (next.event !== 'endOfInput') inbox.putBack(next as ServerEvent);
  return undefined;
}
