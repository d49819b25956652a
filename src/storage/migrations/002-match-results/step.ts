import { LRUCache } from 'lru-cache';
import { fold } from '../../../base/text.js';
import type { MigrationInput, StoredRecord } from '../migration-step.js';
import {
  BOT_NAME,
  type Card,
  type Counts,
  type Mailbox,
  type MatchRow,
  type Notice,
  type Opening,
} from './format-1.js';
import { historyPages, type Part, partsOf } from './history.js';
import { type FindAnswers, resultRecords } from './results.js';

// Format 2 wraps each value as `[1, value]`, stores a match once and not once for each user, and keeps no sentence.

/** The kinds of record that are read by user, and that format 2 does not have. */
const PER_USER = /^(diary|mail|added-by):(.*)/s;
const CALL_OFF_REASONS = {
  refused: 'challenge-refused',
  timeout: 'challenge-lapsed',
  'unknown-user': 'user-left-server',
};
const CACHED_CARDS = 500_000;
const GUEST_PREFIX = 'Guest ';

export function* convertRecords(input: MigrationInput): Generator<StoredRecord> {
  for (const [key, value] of input.before.entries()) {
    // No value of format 1 looks like this. An admin has put an old users.json beside records that are converted.
    if (Array.isArray(value) && value.length === 2 && typeof value[0] === 'number') yield [key, value];
    else if (key.startsWith('later:')) {
      const { terms, ...challenge } = value as { terms: object };
      yield [key.replace('later:', 'challenge:'), [1, { ...challenge, settings: terms }]];
    } else if (!key.startsWith('match:') && !PER_USER.test(key)) yield [key, [1, value]];
  }
  for (const [key, value] of recordsOfUsers(input)) yield [key, [1, value]];
}

/** Each match's parts are gathered in its record, on disk, and merged once all users have been read. */
function* recordsOfUsers(input: MigrationInput): Generator<StoredRecord> {
  const { before, after } = input;
  const gathered = (match: string) => (after.get(`result:${match}`) as [1, unknown] | undefined)?.[1] ?? [];
  const owners = ownersOfRecords(input);
  for (const [key, { name, score }] of owners) {
    const mailbox = before.get(`mail:${key}`) as Mailbox | undefined;
    const newFriends = before.get(`added-by:${key}`);
    if (mailbox || newFriends) {
      const endings = mailbox?.notices.map(endingOf) ?? [];
      yield [`inbox:${key}`, { challenges: mailbox?.matches ?? [], endings, newFriends: newFriends ?? [] }];
    }
    const counts = before.get(`diary:${key}`) as Counts | undefined;
    if (!counts) continue;
    if (counts.entries > 0) yield [`answer-count:${key}`, counts.entries];
    const rows = new Map<string, MatchRow>();
    for (const [row, part] of partsOf(before, name, score)) {
      const [match] = row;
      if (!rows.has(match)) yield [`result:${match}`, [...(gathered(match) as Part[]), part]];
      rows.set(match, row);
    }
    yield* historyPages(name, [...rows.values()]);
  }
  const findAnswers = answerFinder(input);
  for (const key of owners.keys()) {
    const matches = (before.get(`diary:${key}`) as Counts | undefined)?.matches ?? 0;
    for (let at = 0; at < matches; at++) {
      const row = before.get(`match:${key}:${at}`) as MatchRow;
      const parts = gathered(row[0]);
      if (Array.isArray(parts)) yield* resultRecords(before, findAnswers, row, parts);
    }
  }
}

/** By folded name. A user whom an admin cut from `users.json` keeps their records, and could be put back. */
function ownersOfRecords({ users, before }: MigrationInput): Map<string, { name: string; score: number }> {
  const owners = new Map<string, { name: string; score: number }>(
    users.map((user) => [fold(user.name), user]),
  );
  for (const key of before.keys()) {
    const name = PER_USER.exec(key)?.[2];
    if (name !== undefined && !owners.has(name)) owners.set(name, { name, score: 0 });
  }
  return owners;
}

function endingOf(notice: Notice): object {
  if (notice.event === 'matchEnded') return { match: notice.match };
  const { match, code, message } = notice;
  // Each of the three sentences began with a user's name.
  return { match, cause: { code, reason: CALL_OFF_REASONS[code], params: { name: message.split(' ')[0] } } };
}

/** Finds nothing for a deck that is gone, or for a word whose answers came from a translation service. */
function answerFinder({ before, builtInCards }: MigrationInput): FindAnswers {
  const decks = new LRUCache<string, Map<string, string[]>>({
    maxSize: CACHED_CARDS,
    sizeCalculation: ({ size }) => size + 1,
    memoMethod(deck) {
      const cards = builtInCards(deck) ?? (before.get(`cards:${fold(deck)}`) as Card[] | undefined) ?? [];
      return new Map(cards.map(({ word, answers }) => [word, answers]));
    },
  });
  return (deck, word) => decks.memo(deck).get(word) ?? [];
}

export function convertMatchOpening(opening: unknown): object {
  const { plan, ...rest } = opening as Opening;
  const { match, terms, people, absentee, cards, choices } = plan;
  const participants: object[] = people.map((account) =>
    account.startsWith(GUEST_PREFIX)
      ? { account, nickname: 'Guest', kind: 'guest' }
      : { account, nickname: account, kind: 'user' },
  );
  if (absentee?.kind === 'bot') participants.push({ nickname: BOT_NAME, kind: 'bot' });
  else if (absentee) {
    const { name, kind, attempts } = absentee;
    participants.push({ account: name, nickname: name, kind, attempts });
  }
  return { ...rest, match, settings: terms, participants, origin: { kind: 'challenge' }, cards, choices };
}
