import { counted, printable } from '../../src/base/text.js';
import type { ModeSummary, Pause, PlayerResult, Reply, Series, ServerEvent } from '../../src/index.js';
import type { Marked, MissedCard } from '../../src/protocol/messages.js';
import { bold, cyan, dim, green, red, yellow } from '../style.js';
import { bar, columns, direction, duration, list, widthOf } from './format.js';
import { scoreView } from './people.js';

/** A common word has dozens of translations, and the commonest come first. */
export const SHOWN_ANSWERS = 4;

export function invitationView(invitation: ServerEvent<'invitation'>, modes: ModeSummary[]): string {
  const { from, mode, deck, level, words, seconds, classic, later, expiresInMs } = invitation;
  const { title = mode, hasClassic: hasBoard = true, timed } = modes.find((each) => each.mode === mode) ?? {};
  const source = `${deck}${level ? `, level ${level},` : ''}`;
  const game = hasBoard
    ? `${classic ? `classic ${title}:` : `${title}: words of ${source.replace(/,?$/, ',')}`} ${seconds} s${timed === 'turn' ? ' a turn' : ''}`
    : `a ${title.toLowerCase()}: ${counted(words, 'word')} of ${source} in ${seconds} s`;
  const line = yellow(`${bold(printable(from))} challenges you to ${printable(game)}.`);
  return later
    ? `${line}\nThey have played their turn. You have ${duration(expiresInMs)} to play yours.`
    : line;
}

export function withdrawalView({ code, message }: ServerEvent<'invitationWithdrawn'>): string {
  return dim(code === 'timeout' ? 'The invitation ran out.' : `The invitation is off: ${printable(message)}`);
}

export const DUEL_HELP = {
  player: dim('Right +2, wrong -1. Enter alone skips a word. Also: /pause, /share, /quit.'),
  watcher: dim('A word shows when both have answered it. /quit stops watching.'),
  replay: dim('This is a replay. /quit stops it.'),
};

export function matchStartView(started: ServerEvent<'matchStarted'>): string {
  const { players, words, seconds, from, to, rated, series } = started;
  const title = `${bold(printable(players.join(' vs ')))} · ${direction(from, to)} · ${counted(words, 'word')} in ${seconds} s`;
  return `\n${title}${rated ? '' : dim(' · unrated')}${series ? `\n${seriesView(players, series)}` : ''}`;
}

export function boardStartView(
  { players, from, to, classic }: ServerEvent<'matchStarted'>,
  title: string,
): string {
  const who = players.length > 2 ? counted(players.length, 'player') : printable(players.join(' vs '));
  return `\n${bold(title)} · ${who} · ${classic ? 'classic' : direction(from, to)}`;
}

export function seriesView([first, second]: string[], { wins, draws }: Series): string {
  const drawn = draws > 0 ? `, ${counted(draws, 'draw')}` : '';
  return printable(`Running score: ${first} ${wins.join(' : ')} ${second}${drawn}.`);
}

/** Without `me`, for someone who has no say in it. */
export function pauseView(
  { pause, pauseLeftMs }: { pause?: Pause; pauseLeftMs: number },
  me: string | undefined,
  pauses: string,
  resumes: string,
): string | undefined {
  const { state, asking = [] } = pause ?? {};
  const how = (text: string) => (me === undefined ? '' : ` ${text}`);
  if (state === 'paused') return `Paused.${how(`${resumes} goes on.`)}`;
  if (state === 'resuming') return `Going on in ${Math.max(1, Math.ceil(pauseLeftMs / 1000))}…`;
  if (asking.length === 0) return undefined;
  if (me !== undefined && asking.includes(me)) return `You asked for a pause. ${resumes} takes that back.`;
  const who = asking.length > 1 ? counted(asking.length, 'player') : printable(asking.join());
  return `${who} asked for a pause.${how(`${pauses} agrees.`)}`;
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

export function verdictView(
  { verdict, answers, spelling }: Omit<Reply<'answer'>, 'points'>,
  hasPoints = true,
): string {
  if (verdict === 'right')
    return `    ${green(hasPoints ? '✓ right +2' : '✓ right')}${spelling ? `  It is spelled ${bold(printable(spelling))}.` : ''}`;
  const label = verdict === 'wrong' ? red(hasPoints ? '✗ wrong -1' : '✗ wrong   ') : yellow('– skipped ');
  return `    ${label}  ${list(answers, SHOWN_ANSWERS)}`;
}

/** For a board, which has one line for it and inks it itself. */
export function briefVerdictView({ verdict, answers, spelling }: Marked, word: string | undefined): string {
  if (verdict === 'right') return `✓ right${spelling ? `  It is spelled ${spelling}.` : ''}`;
  const meaning = answers.slice(0, SHOWN_ANSWERS).join(', ');
  return `✗ ${verdict}  ${word === undefined ? meaning : `${word} is ${meaning}`}`;
}

export function outcomeView({ outcome, players, winner = -1, watching }: ServerEvent<'matchEnded'>): string {
  const name = players[winner]?.name;
  const victory = name === undefined ? 'A draw.' : `${printable(name)} won.`;
  if (watching) return victory;
  const yours = { won: green('You won!'), lost: red('You lost.'), draw: yellow('A draw.') }[outcome];
  return outcome === 'lost' && players.length > 2 && name !== undefined ? `${yours} ${victory}` : yours;
}

/** `prefix` is what the reader types before a command. */
export function reportView(
  end: ServerEvent<'matchEnded'>,
  prefix: string,
  { hasWords, hasScore } = { hasWords: true, hasScore: true },
): string {
  const { players, score, missed, series, watching } = end;
  const names = players.map(({ name }) => name);
  return [
    `\n${bold(outcomeView(end))}`,
    ...totalsView(players, hasWords),
    ...missedView(missed, prefix),
    ...(series ? [`\n${seriesView(names, series)}`] : []),
    ...(hasScore && !watching ? [`\n${scoreView({ score })}`] : []),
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

function totalsView(players: PlayerResult[], hasWords = true): string[] {
  const rows = players
    .toSorted((a, b) => b.points - a.points)
    .map(({ points, right, wrong, unanswered, name }) => {
      const numbers = hasWords ? [points, right, wrong, unanswered] : [points];
      return `${columns(numbers, [8, 7, 7, 12])}  ${printable(name)}`;
    });
  return [dim(`  Points${hasWords ? '  Right  Wrong  Unanswered' : ''}  Player`), ...rows];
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
