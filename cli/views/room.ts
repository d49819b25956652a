import { renderUnicodeCompact } from 'uqr';
import { counted, printable } from '../../src/base/text.js';
import type { RoomModel } from '../../src/client/model/room.js';
import type { GameRoomView, Reply, RoomSummary, RoomView } from '../../src/index.js';
import { isLoopback } from '../../src/protocol/address.js';
import type { Leader } from '../../src/protocol/rooms.js';
import { missedWords } from '../../src/words/lists/results.js';
import { bold, cyan, dim, green, red, yellow } from '../style.js';
import { bar, columns, direction, list, titleOf } from './format.js';
import { detailsView, lettersView, spellingView } from './verdict.js';

const NAMES_IN_STATUS = 6;
const UNSAVED = 'The server could not store these results. Save them with --csv before it stops.';

export function joinInstructionsView({ code, link, class: name }: Reply<'openRoom'>): string {
  if (name !== undefined)
    return `The room ${bold(printable(code))} is open for ${bold(printable(name))}. Pupils log in and press "Join your class",\nor run \`wordquizzle join\`.`;
  const reach = isLoopback(new URL(link).hostname)
    ? `\n${yellow('Only this machine can join. For a class, start the server with --host 0.0.0.0.')}`
    : '';
  return `${renderUnicodeCompact(link, { border: 2 })}\n\nThe room's code is ${bold(printable(code))}. Players open ${cyan(printable(link))}\nor run \`wordquizzle join ${printable(code)}\`.${reach}`;
}

/** What is printed when a room moves on. */
export function phaseView({
  phase,
  index,
  words,
  word = '',
  choices = [],
  answers = [],
  details,
  leaders = [],
  from,
  to,
  you,
  host,
  reason,
}: RoomView): string | undefined {
  switch (phase) {
    case 'lobby':
      return (
        you &&
        `You are in as ${bold(printable(you.name))}. ${counted(words, 'word')}, ${direction(from, to)}. Waiting for the host…`
      );
    case 'question':
      return [
        `\n${dim(`${index + 1}/${words}`)} ${bold(cyan(printable(word)))}`,
        ...choices.map((choice, at) => `  ${at + 1}  ${printable(choice)}`),
      ].join('\n');
    case 'answer':
      return you
        ? [
            `${verdictView(you)}  ${list(answers)}`,
            ...(you.verdict && choices.length === 0
              ? lettersView({ ...you, verdict: you.verdict, answers }, you.answer)
              : []),
            ...detailsView(details),
            dim(placeView(you)),
          ]
            .map((line) => `    ${line}`)
            .join('\n')
        : [
            `    ${green(list(answers))}  ${dim(`${host?.right} of ${host?.players} right`)}`,
            ...detailsView(details).map((line) => `    ${line}`),
            ...leadersView(leaders.slice(0, 5)),
          ].join('\n');
    case 'ended':
      return [
        `\n${bold(reason === 'interrupted' ? 'The room was interrupted: the server stopped.' : 'The room has ended.')}`,
        ...leadersView(leaders),
        ...(you ? [`\n${placeView(you)}`] : missedView(host?.summary)),
        ...(host?.unsaved ? [`\n${red(UNSAVED)}`] : []),
      ].join('\n');
  }
}

export function roomResultsView({ code, mode, summary }: Reply<'roomResults'>): string {
  return [
    `${bold(titleOf(mode))} · room ${printable(code)} · ended`,
    ...(summary.players.length > 0 ? leadersView(summary.players) : ['Nobody played.']),
    ...(summary.words.length > 0 ? missedView(summary) : []),
  ].join('\n');
}

export function hostStatusView({ phase, host }: RoomView, { names, left }: RoomModel): string[] {
  if (!host) return [];
  const lock = host.locked ? yellow(' (locked)') : '';
  return [
    phase === 'question'
      ? `${host.answered} of ${host.players} have answered${lock}`
      : `${counted(host.players, 'player')}${lock} ${dim(list(names.toReversed(), NAMES_IN_STATUS))}`,
    ...leftView(left),
    ...(host.unsaved ? [red(UNSAVED)] : []),
  ];
}

function leftView(left: string[]): string[] {
  return left.length > 0
    ? [dim(`Left, and in the results unless removed: ${list(left, NAMES_IN_STATUS)}`)]
    : [];
}

export function gameRoomView(view: GameRoomView): string[] {
  const title = titleOf(view.mode);
  const { code, classic, players, mostPlayers, locked, match } = view;
  const state = [locked && yellow('locked'), match !== undefined && 'a game is running'];
  const heading = [bold(classic ? `Classic ${title}` : title), `room ${printable(code)}`, ...state];
  return [
    heading.filter(Boolean).join(' · '),
    `${players.length} of ${mostPlayers} players: ${list(players)}`,
    ...leftView(view.isHost ? view.left : []),
  ];
}

function verdictView({ verdict, gained, spelling }: NonNullable<RoomView['you']>): string {
  if (verdict === 'right') return green(`✓ right +${gained}`) + spellingView(spelling);
  return verdict === 'wrong' ? red('✗ wrong') : yellow('– no answer');
}

function placeView({ place, of, points }: NonNullable<RoomView['you']>): string {
  return `You are number ${place} of ${of}, with ${counted(points, 'point')}.`;
}

function leadersView(leaders: (Leader & { wins?: number })[]): string[] {
  return leaders.map(({ place, points, name, wins }) => {
    const won = wins === undefined ? '' : dim(` · ${counted(wins, 'win')}`);
    return `${columns([place, points], [5, 7])}  ${printable(name)}${won}`;
  });
}

function missedView(summary: RoomSummary | undefined): string[] {
  const rows = (summary ? missedWords(summary) : []).map(({ word, answers, right, asked, mistakes }) => {
    const wrote = mistakes.length > 0 ? dim(`  (wrote: ${list(mistakes.map(({ text }) => text))})`) : '';
    return `  ${bar(right / asked, 10, '█', '░')} ${right}/${asked}  ${cyan(printable(word))}  ${list(answers, 2)}${wrote}`;
  });
  return rows.length > 0 ? ['\nWords that the class missed:', ...rows] : ['\nNobody missed a word.'];
}
