import { counted, printable } from '../../src/base/text.js';
import { sidesOf } from '../../src/client/results.js';
import type { PastMatch, Reply } from '../../src/index.js';
import { BOT_NAME } from '../../src/protocol/messages.js';
import { bold, dim, green, red, yellow } from '../style.js';
import { duration } from './format.js';

export function historyView({ matches, total, waiting }: Reply<'history'>, me: string | undefined): string {
  const lines = waiting.map(({ from, to, deck, expiresInMs }) => {
    const who = to === me ? `${from}'s challenge waits for you` : `Your challenge waits for ${to}`;
    return yellow(printable(`${who} (${deck}, ${duration(expiresInMs)} left).`));
  });
  if (matches.length === 0) lines.push('You have finished no match yet.');
  const outcomeWidth = (matches.some(({ reason }) => reason === 'interrupted') ? 'interrupted' : 'draw')
    .length;
  return [
    ...lines,
    ...matches.map((past) => pastMatchView(past, outcomeWidth)),
    ...limitView(matches.length, total),
  ].join('\n');
}

function pastMatchView(past: PastMatch, outcomeWidth: number): string {
  const { match, mode, endedAt, outcome, reason, deck, rated, place, of } = past;
  const { you, rivals } = sidesOf(past);
  const points = [you, place === undefined ? rivals[0] : undefined]
    .flatMap((each) => each?.points ?? [])
    .join(' : ');
  const result =
    reason === 'interrupted'
      ? yellow(reason)
      : { won: green, lost: red, draw: yellow }[outcome](outcome.padEnd(outcomeWidth));
  // A quiz lists only its leaders, so its size comes from `of`.
  const others = rivals.length === 1 ? printable(rivals[0]?.name ?? '') : `${rivals.length} others`;
  const against = place === undefined ? others : `place ${place} of ${of}`;
  // That the bot's matches are unrated goes without saying, and keeps the line within 80 columns.
  const details = [mode, deck || 'classic', !rated && against !== BOT_NAME && 'unrated'].filter(Boolean);
  return `${dim(`${dateAndTime(endedAt)}  ${printable(match)}`)}  ${result} ${points.padStart(8)}  ${against} ${dim(printable(`· ${details.join(' · ')}`))}`;
}

export function roomsView({ rooms, total }: Reply<'rooms'>, prefix: string): string {
  if (rooms.length === 0) return `You have hosted no room yet. \`${prefix}room\` opens one.`;
  const lines = rooms.map(({ code, mode, phase, deck, openedAt, players }) => {
    const state = phase === 'ended' ? 'ended' : green('open ');
    const details = printable(`${mode} · ${deck || 'classic'} · ${counted(players, 'player')}`);
    return `${dim(dateAndTime(openedAt))}  ${bold(printable(code))}  ${state}  ${details}`;
  });
  const hint = dim(`\`${prefix}room CODE\` returns to an open room, or shows an ended one's results.`);
  return [...lines, ...limitView(rooms.length, total), hint].join('\n');
}

function limitView(shown: number, total: number): string[] {
  return total > shown ? [dim(`These are the latest ${shown} of ${total}; --limit shows more.`)] : [];
}

function dateAndTime(iso: string): string {
  const time = new Date(iso);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000)
    .toISOString()
    .slice(0, 16)
    .replace('T', ' ');
}
