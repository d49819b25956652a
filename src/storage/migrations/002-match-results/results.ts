import { fold } from '../../../base/text.js';
import type { MigrationInput, StoredRecord } from '../migration-step.js';
import {
  type Answers,
  type Attempt,
  BOT_NAME,
  type Card,
  type Mailbox,
  type MatchRow,
  verdictOf,
  wordOf,
} from './format-1.js';
import type { Part } from './history.js';
import { assignSeats, outcomesOf } from './seats.js';

export type FindAnswers = (deck: string, word: string) => string[];

/** Merges the users' parts in a match into the records `result:ID` and `result-answers:ID`. */
export function resultRecords(
  before: MigrationInput['before'],
  findAnswers: FindAnswers,
  [match, endedAt, mode, deck, rated, , players]: MatchRow,
  parts: Part[],
): StoredRecord[] {
  const attemptsAt = (user: string, entry?: number) =>
    entry === undefined ? [] : (before.get(`answers:${fold(user)}:${entry}`) as Answers)[2];
  const users = parts.map((part) => ({ ...part, attempts: attemptsAt(part.user, part.entry), kind: 'user' }));
  const seats = assignSeats(mode, players, users);

  // A report that still waits in an inbox is the only record of the words that nobody reached.
  let reported: Card[] = [];
  const [first, challenger] = seats;
  if (mode === 'duel' && challenger && challenger.entry === undefined) {
    const { user, earlierEntries } = challenger;
    const turn = earlierEntries
      .map((entry) => attemptsAt(user, entry))
      .find((attempts) => haveSameWords(attempts, first?.attempts ?? []));
    if (turn) Object.assign(challenger, { attempts: turn, kind: 'earlier' });
    const notice = (before.get(`mail:${fold(user)}`) as Mailbox | undefined)?.notices.find(
      (each) => each.match === match,
    );
    if (notice?.event === 'matchEnded') reported = notice.missed;
  }

  const isRoom =
    players.length > 2 ||
    players.some(([nickname], seat) => fold(seats[seat]?.user ?? nickname) !== fold(nickname));
  const outcomes = outcomesOf(players, seats);
  const participants = players.map(([nickname, ...totals], seat) => {
    const user = seats[seat];
    const kind = user?.kind ?? (nickname === BOT_NAME ? 'bot' : isRoom ? 'guest' : 'user');
    return [user?.user ?? null, nickname, kind, outcomes[seat], ...totals, user?.score ?? 0, 0];
  });

  const words = [
    ...new Set([
      ...seats.flatMap((user) => user?.attempts.map(wordOf) ?? []),
      ...reported.map(({ word }) => word),
    ]),
  ];
  const places = new Map(words.map((word, place) => [word, place]));
  const missed = new Set<number>();
  const bySeat = seats.map((user) => {
    if (!user) return [];
    const rows = user.attempts.map((attempt) => attemptRow(places.get(wordOf(attempt)) as number, attempt));
    // In a duel both had the same words in the same order, so the rival's answers show those that were not reached.
    if (mode === 'duel') while (rows.length < words.length) rows.push([rows.length]);
    for (const [place, verdict] of rows) if (verdict !== 'r') missed.add(place);
    return rows;
  });
  const cards = words.map((word, place) =>
    missed.has(place)
      ? { word, answers: reported.find((card) => card.word === word)?.answers ?? findAnswers(deck, word) }
      : word,
  );

  const origin = isRoom ? { kind: 'room', code: '' } : { kind: 'challenge' };
  return [
    [`result:${match}`, { mode, deck, rated, origin, endedAt, reason: 'finished', participants }],
    [`result-answers:${match}`, { cards, bySeat }],
  ];
}

function haveSameWords(one: Attempt[], other: Attempt[]): boolean {
  return one.slice(0, other.length).every((attempt, at) => wordOf(attempt) === wordOf(other[at] as Attempt));
}

/** Format 1 kept the text of a wrong answer, and of a right one only the spelling that was shown with it. */
function attemptRow(
  place: number,
  attempt: Attempt,
): [place: number, verdict?: string, typed?: string, spelling?: string] {
  const letter = verdictOf(attempt).charAt(0);
  const text = typeof attempt === 'string' ? undefined : attempt[2];
  if (text === undefined) return [place, letter];
  return letter === 'r' ? [place, letter, '', text] : [place, letter, text];
}
