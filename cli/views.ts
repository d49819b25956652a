import { counted, printable } from '../src/base/text.js';
import type { Card, Reply, ServerEvent } from '../src/index.js';
import { bold, cyan, dim, green, red, yellow } from './style.js';

// Whatever comes from the server passes through `printable` here, on its way to the terminal.

export function friendsView({ friends }: Reply<'friends'>, addCommand: string): string {
  if (friends.length === 0) return `No friends yet. Add one with \`${addCommand}\`.`;
  return friends
    .toSorted((a, b) => Number(b.online) - Number(a.online))
    .map(({ name, online }) =>
      online ? `${green('● online ')}  ${printable(name)}` : `${dim('○ offline')}  ${printable(name)}`,
    )
    .join('\n');
}

export function friendshipView(name: string, areFriends: boolean): string {
  return `You and ${printable(name)} are ${areFriends ? 'now' : 'no longer'} friends.`;
}

export function scoreView({ score }: Reply<'score'>): string {
  return `Your score is ${bold(String(score))}.`;
}

// Names stand last in every table, so that wide scripts cannot push the numbers out of line.
export function rankingView({ ranking }: Reply<'ranking'>, me: string | undefined): string {
  let place = 0;
  const rows = ranking.map(({ name, score }, index) => {
    if (score !== ranking[index - 1]?.score) place = index + 1;
    const row = `${columns([place, score], [3, 7])}  ${printable(name)}`;
    return name === me ? bold(`${row} (you)`) : row;
  });
  return [dim('  #  Score  Player'), ...rows].join('\n');
}

export function decksView({ decks }: Reply<'decks'>): string {
  const width = Math.max(...decks.map(({ deck }) => deck.length));
  return decks
    .map(({ deck, from, to, entries }, index) => {
      const line = `${printable(deck).padEnd(width)}  ${direction(from, to)}, ${counted(entries, 'word')}`;
      return index === 0 ? `${line} ${dim('(default)')}` : line;
    })
    .join('\n');
}

export function cardsView(cards: Card[], indent = ''): string {
  const width = Math.min(
    24,
    cards.reduce((widest, { word }) => Math.max(widest, word.length), 0),
  );
  return cards
    .map(({ word, answers }) => {
      const meaning = answers.length > 0 ? list(answers) : dim('(translated when drawn)');
      return `${indent}${cyan(printable(word).padEnd(width))}  ${meaning}`;
    })
    .join('\n');
}

export function invitationView({ from, mode, deck, words, seconds }: ServerEvent<'invitation'>): string {
  const terms = printable(`${counted(words, 'word')} of ${deck} in ${seconds} s`);
  return yellow(`${bold(printable(from))} challenges you to a ${printable(mode)}: ${terms}.`);
}

export function withdrawalView({ code, message }: ServerEvent<'invitationWithdrawn'>): string {
  return dim(code === 'timeout' ? 'The invitation ran out.' : `The invitation is off: ${printable(message)}`);
}

export function matchStartView({ players, words, seconds, from, to }: ServerEvent<'matchStarted'>): string {
  const title = `${bold(printable(players.join(' vs ')))} · ${direction(from, to)} · ${counted(words, 'word')} in ${seconds} s`;
  return `\n${title}\n${dim('Right +2, wrong -1. Enter alone skips a word; /quit leaves.')}\n`;
}

export function questionView({ index, word }: ServerEvent<'question'>, words: number): string {
  return `${dim(`${index + 1}/${words}`)} ${bold(cyan(printable(word)))} › `;
}

export function verdictView({ verdict, answers }: Reply<'answer'>): string {
  if (verdict === 'right') return `    ${green('✓ right +2')}`;
  return `    ${verdict === 'wrong' ? red('✗ wrong -1') : yellow('– skipped ')}  ${list(answers)}`;
}

export function reportView({ outcome, players, score, missed }: ServerEvent<'matchEnded'>): string {
  const headline = { won: green('You won!'), lost: red('You lost.'), draw: yellow('A draw.') }[outcome];
  const rows = players
    .toSorted((a, b) => b.points - a.points)
    .map(
      (p) => `${columns([p.points, p.right, p.wrong, p.unanswered], [8, 7, 7, 12])}  ${printable(p.name)}`,
    );
  return [
    `\n${bold(headline)}`,
    dim('  Points  Right  Wrong  Unanswered  Player'),
    ...rows,
    ...(missed.length > 0 ? ['\nWords you missed:', cardsView(missed, '  ')] : []),
    `\n${scoreView({ score })}`,
  ].join('\n');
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

function bar(share: number, width: number, full: string, empty: string): string {
  const filled = Math.round(Math.min(1, share) * width);
  return full.repeat(filled) + dim(empty.repeat(width - filled));
}

function columns(numbers: number[], widths: number[]): string {
  return numbers.map((number, index) => String(number).padStart(widths[index] ?? 0)).join('');
}

function list(answers: string[]): string {
  return printable(answers.join(', '));
}

function direction(from: string, to: string): string {
  return printable(`${from} → ${to}`);
}
