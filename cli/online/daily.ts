import { DailyModel, shareLine } from '../../src/client/model/daily.js';
import { inEnglish } from '../../src/i18n/messages.js';
import { DAILY_MODE } from '../../src/protocol/requests/daily.js';
import { dim } from '../style.js';
import { dailyReportView, dailyStartView } from '../views/daily.js';
import { questionView } from '../views/match.js';
import { verdictView } from '../views/verdict.js';
import { interruptFor } from './invitations.js';
import type { Terminal } from './terminal.js';
import { answerIn } from './typed-answer.js';

/** Asks those of today's words that are still open, and then shows the result. */
export async function playDaily(terminal: Terminal, deck: string | undefined): Promise<void> {
  const { client, model, json, prefix, name } = terminal;
  const daily = await DailyModel.open(client.request.bind(client), deck);
  const { question: first, report: _, ...about } = daily.state;
  const { match, words } = about;
  const started = {
    event: 'matchStarted',
    ...about,
    mode: DAILY_MODE,
    players: [name],
    seat: 0,
    rated: false,
  };
  if (first) terminal.show(started, dailyStartView(daily.state));

  while (daily.state.question) {
    const { question } = daily.state;
    terminal.show({ event: 'question', match, ...question });
    const line = await terminal.readLine(questionView(question, words), () => !model.invitations.urgent);
    if (line === undefined && model.invitations.urgent) {
      await interruptFor(terminal, model.invitations.urgent);
      terminal.note(dim('\nBack to the daily challenge.'));
      continue;
    }
    if (typeof line !== 'string' || (!json && line.trim() === '/quit')) {
      const stopped = { event: 'dailyStopped', match, answered: question.index, words };
      return terminal.show(stopped, '\nYour answers are kept. The same command goes on from this word.');
    }
    const typed = answerIn(terminal, line);
    if (typed === undefined) continue;
    const verdict = await daily.answer(typed);
    if (!verdict) continue;
    const offer = terminal.appeals.offer(verdict, { deck: about.deck, word: question.word, typed });
    terminal.show({ event: 'verdict', ...verdict }, verdictView(verdict, typed) + offer);
  }
  const { report } = daily.state;
  if (!report) return;
  const ended = { event: 'matchEnded', ...report, share: inEnglish(shareLine(report)) };
  terminal.show(ended, dailyReportView(report, daily.nextWords, prefix));
}
