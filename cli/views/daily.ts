import { counted, printable } from '../../src/base/text.js';
import { shareLine, todayLines } from '../../src/client/model/daily.js';
import { rowsOf } from '../../src/client/results.js';
import { inEnglish, type Message, message } from '../../src/i18n/messages.js';
import type { Daily, DailyReport, Today } from '../../src/protocol/requests/daily.js';
import { bold, dim } from '../style.js';
import { direction } from './format.js';
import { missedView, totalsView } from './report.js';

export function dailyStartView({ deck, date, from, to, words, question, points }: Daily): string {
  const title = `${bold('Daily challenge')} · ${printable(`${deck} · ${date}`)} · ${direction(from, to)} · ${counted(words, 'word')}`;
  const note = question?.index
    ? `You go on where you stopped, with ${counted(points, 'point')}.`
    : inEnglish(message('daily.rules'));
  return `\n${title}\n${dim(`${note}\nEnter alone skips a word; /quit keeps the rest for later.`)}\n`;
}

export function dailyReportView(report: DailyReport, nextWords: Message, prefix: string): string {
  const place = report.of > 1 ? ` You are number ${report.place} of ${report.of}.` : '';
  return [
    `\n${bold('You have played this daily challenge.')}${place} ${inEnglish(nextWords)}`,
    ...totalsView(rowsOf(report), true),
    ...missedView(report.missed, prefix),
    `\n${dim('Paste it into a chat:')}\n${printable(inEnglish(shareLine(report)))}`,
  ].join('\n');
}

export function todayView(today: Today, prefix: string): string {
  const { daily, due, challenges, streak } = todayLines(today);
  const deck = printable(today.daily.deck.includes(' ') ? `"${today.daily.deck}"` : today.daily.deck);
  const line = (text: Message | undefined, command?: string) =>
    text ? `  ${printable(inEnglish(text))}${command ? dim(` \`${prefix}${command}\``) : ''}` : [];
  return [
    bold('Today'),
    line(daily, `daily --deck ${deck}`),
    line(due, 'practice'),
    // Inside `play`, each challenge is put to the player anyway.
    line(challenges, prefix && 'wait'),
    line(streak),
  ]
    .flat()
    .join('\n');
}
