import { counted, printable } from '../../src/base/text.js';
import type { MatchModel, Standing } from '../../src/client/model/match.js';
import type { ModeSummary, Reply, Series, ServerEvent } from '../../src/index.js';
import { SHOWN_ANSWERS } from '../../src/protocol/messages.js';
import { bold, cyan, dim, green, red, yellow } from '../style.js';
import { bar, direction, duration, list, titleOf, widthOf } from './format.js';
import { LIMITED_NOTE } from './people.js';

export function invitationView(invitation: ServerEvent<'invitation'>, modes: ModeSummary[]): string {
  const { from, mode, deck, level, strict, words, seconds, classic, later, expiresInMs } = invitation;
  const { title = mode, hasClassic: hasBoard = true, timed } = modes.find((each) => each.mode === mode) ?? {};
  const terms = [level && `level ${level}`, strict && 'strict'].filter(Boolean);
  const source = terms.length > 0 ? `${deck}, ${terms.join(', ')},` : deck;
  const game = hasBoard
    ? `${classic ? `classic ${title}:` : `${title}: words of ${source.replace(/,?$/, ',')}`} ${seconds} s${timed === 'turn' ? ' a turn' : ''}`
    : `a ${title.toLowerCase()}: ${counted(words, 'word')} of ${source} in ${seconds} s`;
  const offer = yellow(`${bold(printable(from))} challenges you to ${printable(game)}.`);
  const line = invitation.limited ? `${offer}\n${LIMITED_NOTE}` : offer;
  return later
    ? `${line}\nThey have played their turn. You have ${duration(expiresInMs)} to play yours.`
    : line;
}

export function withdrawalView({ code, message }: ServerEvent<'invitationWithdrawn'>): string {
  return dim(code === 'timeout' ? 'The invitation ran out.' : `The invitation is off: ${printable(message)}`);
}

export function duelHelpView({ role, mayPause }: MatchModel): string {
  if (role === 'replay') return dim('This is a replay. /quit stops it.');
  if (role === 'spectator') return dim('A word shows when both have answered it. /quit stops watching.');
  return dim(
    `Right +2, wrong -1. Enter alone skips a word. Also: ${mayPause ? '/pause, ' : ''}/share, /quit.`,
  );
}

export function matchStartView(started: ServerEvent<'matchStarted'>): string {
  const { players, words, seconds, from, to, strict, rated, series } = started;
  const title = `${bold(printable(players.join(' vs ')))} · ${direction(from, to)} · ${counted(words, 'word')} in ${seconds} s${strict ? ' · strict' : ''}`;
  const limit = started.limited ? `\n${LIMITED_NOTE}` : '';
  return `\n${title}${rated ? '' : dim(' · unrated')}${limit}${series ? `\n${seriesView(players, series)}` : ''}`;
}

export function boardStartView({ mode, players, from, to, classic }: ServerEvent<'matchStarted'>): string {
  const who = players.length > 2 ? counted(players.length, 'player') : printable(players.join(' vs '));
  return `\n${bold(titleOf(mode))} · ${who} · ${classic ? 'classic' : direction(from, to)}`;
}

export function seriesView([first, second]: string[], { wins, draws }: Series): string {
  const drawn = draws > 0 ? `, ${counted(draws, 'draw')}` : '';
  return printable(`Running score: ${first} ${wins.join(' : ')} ${second}${drawn}.`);
}

/** `pauses` and `resumes` are what a player presses or types to do so. */
export function pauseView(match: MatchModel, pauses: string, resumes: string): string | undefined {
  const asking = match.mirror.pause?.asking ?? [];
  const who = asking.length > 1 ? counted(asking.length, 'player') : printable(asking.join());
  const hint = (text: string) => (match.role === 'player' ? ` ${text}` : '');
  return {
    running: undefined,
    requested: `You asked for a pause. ${resumes} takes that back.`,
    offered: `${who} asked for a pause.${hint(`${pauses} agrees.`)}`,
    paused: `Paused.${hint(`${resumes} goes on.`)}`,
    resuming: `Going on in ${match.resumesInSeconds}…`,
  }[match.pauseState];
}

export function revealView(reveal: ServerEvent<'reveal'>, players: string[], words: number): string {
  const marks = { right: green('✓'), wrong: red('✗'), skipped: yellow('–') };
  const verdicts = reveal.verdicts.map(
    (verdict, seat) => `${marks[verdict]} ${printable(players[seat] ?? '')}`,
  );
  return `${questionView(reveal, words)}${list(reveal.answers, SHOWN_ANSWERS)}\n    ${verdicts.join('   ')}`;
}

export function modesView({ modes }: Reply<'modes'>): string {
  const width = widthOf(modes.map(({ mode }) => mode));
  return modes
    .map(({ mode, title, summary, mostPlayers, seconds, timed, hasClassic, hasMap }) => {
      const facts = [
        mostPlayers > 2 ? `2 to ${mostPlayers} players, also in a room` : '2 players',
        `${seconds} s a ${timed}`,
        hasClassic && '--classic',
        hasMap && '--map',
      ];
      const details = dim(printable(facts.filter(Boolean).join(' · ')));
      return `${cyan(printable(mode).padEnd(width))}  ${printable(`${title}. ${summary}`)}\n${''.padEnd(width)}  ${details}`;
    })
    .join('\n');
}

export function questionView({ index, word }: { index: number; word: string }, words: number): string {
  return `${dim(`${index + 1}/${words}`)} ${bold(cyan(printable(word)))} › `;
}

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
