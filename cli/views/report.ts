import { printable } from '../../src/base/text.js';
import { headlineOf, type ResultRow, rowsOf, sidesOf } from '../../src/client/results.js';
import type { EndReason, Report, ServerEvent } from '../../src/index.js';
import { type MissedCard, SHOWN_ANSWERS } from '../../src/protocol/messages.js';
import { bold, cyan, dim, red, styled } from '../style.js';
import { columns, duration, list, widthOf } from './format.js';
import { seriesView } from './match.js';
import { LIMITED_NOTE, ratingView, scoreView } from './people.js';
import { detailsView, lettersView } from './verdict.js';

const REASONS: Record<EndReason, string> = {
  finished: 'It was played to the end.',
  time: 'Time is up.',
  resigned: 'A player resigned.',
  interrupted: 'The server stopped; this is how it stood.',
  stopped: 'The host ended it.',
  abandoned: 'A player lost the connection and did not return.',
  forfeited: 'A player let too many turns run out.',
};

export function headlineView(report: Report): { text: string; colour: 'green' | 'red' | 'yellow' } {
  const headline = headlineOf(report);
  const winner = rowsOf(report).find(({ isWinner, isYou }) => isWinner && !isYou);
  const victory = winner ? ` ${printable(winner.name)} won.` : '';
  switch (headline.id) {
    case 'won':
      return { text: 'You won!', colour: 'green' };
    case 'lost':
      return { text: `You lost.${victory}`, colour: 'red' };
    case 'place':
      return { text: `You are number ${headline.place} of ${headline.of}.${victory}`, colour: 'yellow' };
    case 'interrupted':
      return { text: 'The match was interrupted.', colour: 'yellow' };
    default:
      return { text: victory.trim() || 'A draw.', colour: 'yellow' };
  }
}

/** `prefix` is what the reader types before a command. */
export function reportView(report: Report, prefix: string): string {
  const { players, deck, rated, limited, score, missed, series, watching } = report;
  const { text, colour } = headlineView(report);
  const rows = rowsOf(report);
  const leavers = rows.filter(({ hasLeft }) => hasLeft).map(({ name, isYou }) => (isYou ? 'You' : name));
  const reason =
    report.reason === 'resigned' && leavers.length > 0
      ? `${list(leavers)} resigned.`
      : REASONS[report.reason];
  const names = players.map(({ name }) => name);
  const unrated = limited ? LIMITED_NOTE : 'This match moved no score.';
  return [
    `${bold(styled(colour)(text))} ${reason}`,
    ...totalsView(rows, deck !== ''),
    ...missedView(missed, prefix),
    ...(watching ? [] : [`\n${rated ? scoreView({ score }) + ratingView(report) : unrated}`]),
    ...(series ? [`\n${seriesView(names, series)}`] : []),
  ].join('\n');
}

export function endView(end: ServerEvent<'matchEnded' | 'matchAdjourned'>, prefix: string): string {
  if (end.event === 'matchEnded') return `\n${reportView(end, prefix)}`;
  const { friend, players, missed, expiresInMs } = end;
  return [
    `\n${bold('Your turn is done.')}`,
    ...totalsView(rowsOf({ players }), true),
    ...missedView(missed, prefix),
    `\n${printable(friend)} has ${duration(expiresInMs)} to play the same words. Then you both get the report.`,
  ].join('\n');
}

/** The end of a match that the player is not in: one that they left, or one that a friend played later. */
export function earlierEndView(
  end: ServerEvent<'matchEnded' | 'matchAdjourned' | 'matchCalledOff'>,
  prefix: string,
): string {
  if (end.event === 'matchCalledOff') return red(`An earlier match is off. ${printable(end.message)}`);
  if (end.event === 'matchAdjourned') return endView(end, prefix);
  const friend = printable(sidesOf(end).rivals[0]?.name ?? '');
  return `\n${end.later ? `${friend} has played your challenge.` : 'The match that you left has ended.'}${endView(end, prefix)}`;
}

export function totalsView(rows: ResultRow[], hasWords: boolean): string[] {
  const lines = rows.map(({ points, right, wrong, unanswered, name, isYou }) => {
    const numbers = hasWords ? [points, right, wrong, unanswered] : [points];
    return `${columns(numbers, [8, 7, 7, 12])}  ${printable(name)}${isYou ? dim(' (you)') : ''}`;
  });
  return [dim(`  Points${hasWords ? '  Right  Wrong  Unanswered' : ''}  Player`), ...lines];
}

export function missedView(missed: MissedCard[], prefix: string): string[] {
  if (missed.length === 0) return [];
  const width = widthOf(missed.map(({ word }) => word));
  const rows = missed.flatMap(({ word, answers, typed, ...details }) => {
    const yours = typed ? dim(`  (you: ${printable(typed)})`) : '';
    const below = [...lettersView({ verdict: 'wrong', answers }, typed), ...detailsView(details)];
    return [
      `  ${cyan(printable(word).padEnd(width))}  ${list(answers, SHOWN_ANSWERS)}${yours}`,
      ...below.map((line) => `${''.padEnd(width + 4)}${line}`),
    ];
  });
  const appeal = missed.some(({ typed }) => typed)
    ? [dim(`Was your answer right? Say so with \`${prefix}appeal WORD\`.`)]
    : [];
  return ['\nWords you missed:', ...rows, ...appeal];
}
