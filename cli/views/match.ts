import { counted, printable } from '../../src/base/text.js';
import type { PlayerResult, Reply, ServerEvent } from '../../src/index.js';
import type { MissedCard } from '../../src/protocol/messages.js';
import { bold, cyan, dim, green, red, yellow } from '../style.js';
import { bar, columns, direction, duration, list, widthOf } from './format.js';
import { scoreView } from './people.js';

/** A common word has dozens of translations, and the commonest come first. */
export const SHOWN_ANSWERS = 4;

export function invitationView(invitation: ServerEvent<'invitation'>): string {
  const { from, mode, deck, level, words, seconds, later, expiresInMs } = invitation;
  const terms = printable(
    `${counted(words, 'word')} of ${deck}${level ? `, level ${level},` : ''} in ${seconds} s`,
  );
  const line = yellow(`${bold(printable(from))} challenges you to a ${printable(mode)}: ${terms}.`);
  return later
    ? `${line}\nThey have played their turn. You have ${duration(expiresInMs)} to play yours.`
    : line;
}

export function withdrawalView({ code, message }: ServerEvent<'invitationWithdrawn'>): string {
  return dim(code === 'timeout' ? 'The invitation ran out.' : `The invitation is off: ${printable(message)}`);
}

export function matchStartView({
  players,
  words,
  seconds,
  from,
  to,
  rated,
}: ServerEvent<'matchStarted'>): string {
  const title = `${bold(printable(players.join(' vs ')))} · ${direction(from, to)} · ${counted(words, 'word')} in ${seconds} s`;
  return `\n${title}${rated ? '' : dim(' · unrated')}\n${dim('Right +2, wrong -1. Enter alone skips a word; /quit leaves.')}\n`;
}

export function questionView({ index, word }: { index: number; word: string }, words: number): string {
  return `${dim(`${index + 1}/${words}`)} ${bold(cyan(printable(word)))} › `;
}

export function verdictView(
  { verdict, answers, spelling }: Omit<Reply<'answer'>, 'points'>,
  hasPoints = true,
): string {
  if (verdict === 'right')
    return `    ${green(hasPoints ? '✓ right +2' : '✓ right')}${spelling ? `  It is spelled ${bold(printable(spelling))}.` : ''}`;
  const label = verdict === 'wrong' ? red(hasPoints ? '✗ wrong -1' : '✗ wrong   ') : yellow('– skipped ');
  return `    ${label}  ${list(answers, SHOWN_ANSWERS)}`;
}

/** `prefix` is what the reader types before a command. */
export function reportView(
  { outcome, players, score, missed }: ServerEvent<'matchEnded'>,
  prefix: string,
): string {
  const headline = { won: green('You won!'), lost: red('You lost.'), draw: yellow('A draw.') }[outcome];
  return [
    `\n${bold(headline)}`,
    ...totalsView(players),
    ...missedView(missed, prefix),
    `\n${scoreView({ score })}`,
  ].join('\n');
}

export function adjournedView(
  { friend, players, missed, expiresInMs }: ServerEvent<'matchAdjourned'>,
  prefix: string,
): string {
  return [
    `\n${bold('Your turn is done.')}`,
    ...totalsView(players),
    ...missedView(missed, prefix),
    `\n${printable(friend)} has ${duration(expiresInMs)} to play the same words. Then you both get the report.`,
  ].join('\n');
}

/** The end of a match that the player is not in: one that they left, or one that a friend played later. */
export function newsView(event: ServerEvent<'matchEnded' | 'matchCalledOff'>, prefix: string): string {
  if (event.event === 'matchCalledOff') return red(`An earlier match is off. ${printable(event.message)}`);
  const friend = printable(event.players[0]?.name ?? '');
  return `\n${event.later ? `${friend} has played your challenge.` : 'The match that you left has ended.'}${reportView(event, prefix)}`;
}

function totalsView(players: PlayerResult[]): string[] {
  const rows = players
    .toSorted((a, b) => b.points - a.points)
    .map(
      (p) => `${columns([p.points, p.right, p.wrong, p.unanswered], [8, 7, 7, 12])}  ${printable(p.name)}`,
    );
  return [dim('  Points  Right  Wrong  Unanswered  Player'), ...rows];
}

export function missedView(missed: MissedCard[], prefix: string): string[] {
  if (missed.length === 0) return [];
  const width = widthOf(missed.map(({ word }) => word));
  const rows = missed.map(({ word, answers, typed }) => {
    const yours = typed ? dim(`  (you: ${printable(typed)})`) : '';
    return `  ${cyan(printable(word).padEnd(width))}  ${list(answers, SHOWN_ANSWERS)}${yours}`;
  });
  const appeal = missed.some(({ typed }) => typed)
    ? [dim(`Was your answer right? Say so with \`${prefix}appeal WORD\`.`)]
    : [];
  return ['\nWords you missed:', ...rows, ...appeal];
}

export type Standing = Pick<ServerEvent<'progress'>, 'name' | 'answered' | 'points' | 'status'>;
const STATUS_NOTES = { playing: '', finished: ', finished', away: ', disconnected', left: ', left' };

export function standingView({ name, answered, points, status }: Standing, words: number): string {
  const tally = `${answered}/${words}, ${counted(points, 'point')}${STATUS_NOTES[status]}`;
  return `${bar(answered / words, Math.min(words, 10), '●', '○')} ${printable(name)} ${dim(tally)}`;
}

export function countdownView(leftMs: number, totalMs: number): string {
  const seconds = Math.max(0, Math.ceil(leftMs / 1000));
  const colour = seconds <= Math.min(10, totalMs / 3000) ? red : cyan;
  return `${colour(bar((seconds * 1000) / totalMs, 20, '━', '─'))} ${seconds} s`;
}
