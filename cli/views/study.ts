import { counted, printable } from '../../src/base/text.js';
import type { Reply } from '../../src/index.js';
import { BOT_NAME } from '../../src/protocol/messages.js';
import { bold, cyan, dim, green, red, yellow } from '../style.js';
import { bar, duration, list, widthOf } from './format.js';
import { SHOWN_ANSWERS } from './match.js';

const CHARTED_DAYS = 14;

export function statsView({ seen, known, due, days, weakest }: Reply<'stats'>, prefix: string): string {
  if (seen === 0 && days.length === 0)
    return `You have answered no word yet. Start with \`${prefix}practice\`.`;
  const lines = [
    `You know ${bold(String(known))} of the ${counted(seen, 'word')} that you have met.`,
    due > 0
      ? `${counted(due, 'is', 'are')} due: \`${prefix}practice\` asks ${due === 1 ? 'it' : 'them'}.`
      : 'None is due.',
    `\n${bold('Accuracy')}`,
    ...days.slice(-CHARTED_DAYS).map(({ date, answered, right }) => {
      const percent = `${Math.round((100 * right) / answered)}%`.padStart(4);
      return `  ${printable(date)}  ${green(bar(right / answered, 20, '█', '░'))} ${percent} ${dim(`of ${answered}`)}`;
    }),
  ];
  if (weakest.length > 0) lines.push(`\n${bold('Weakest words')}`);
  const width = widthOf(weakest.map(({ word }) => word));
  for (const { word, answers, right, wrong } of weakest)
    lines.push(
      `  ${cyan(printable(word).padEnd(width))}  ${list(answers, SHOWN_ANSWERS - 1)}  ${dim(`(missed ${wrong} of ${right + wrong})`)}`,
    );
  return lines.join('\n');
}

export function historyView({ matches, total, waiting }: Reply<'history'>, me: string | undefined): string {
  const lines = waiting.map(({ from, to, deck, expiresInMs }) => {
    const who = to === me ? `${from}'s challenge waits for you` : `Your challenge waits for ${to}`;
    return yellow(printable(`${who} (${deck}, ${duration(expiresInMs)} left).`));
  });
  if (matches.length === 0) lines.push('You have finished no match yet.');
  for (const { match, mode, endedAt, outcome, players, deck, rated } of matches) {
    const mine = players.filter(({ name }) => name === me);
    const others = players.filter(({ name }) => name !== me);
    const points = [...mine, ...others.toSorted((a, b) => b.points - a.points)]
      .slice(0, 2)
      .map((player) => player.points);
    const result = { won: green, lost: red, draw: yellow }[outcome](outcome.padEnd(4));
    const against = others.length > 1 ? `${others.length} others` : list(others.map(({ name }) => name));
    // That the bot's matches are unrated goes without saying, and keeps the line within 80 columns.
    const terms = printable(
      [mode, deck || 'classic', !rated && against !== BOT_NAME && 'unrated'].filter(Boolean).join(' · '),
    );
    lines.push(
      `${dim(`${localTime(endedAt)}  ${printable(match)}`)}  ${result} ${points.join(' : ').padStart(8)}  ${against} ${dim(`· ${terms}`)}`,
    );
  }
  if (total > matches.length)
    lines.push(dim(`These are the latest ${matches.length} of ${total}; --limit shows more.`));
  return lines.join('\n');
}

function localTime(iso: string): string {
  const time = new Date(iso);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000)
    .toISOString()
    .slice(0, 16)
    .replace('T', ' ');
}
