// The shapes that format 1 stored. `USER` in a key is a folded name.

export type Outcome = 'won' | 'lost' | 'draw';
export type Card = { word: string; answers: string[] };

/** `diary:USER`: how many `answers:` and `match:` records the user has. */
export type Counts = { entries: number; matches: number };

/** A word alone was answered rightly. */
export type Attempt =
  string | [word: string, verdict: 'right' | 'wrong' | 'skipped', spellingOrTyped?: string];

/** `answers:USER:N`. Those of a match have the time of its end, and there are none if the user answered nothing. */
export type Answers = [at: number, deck: string, attempts: Attempt[]];

export type Totals = [nickname: string, points: number, right: number, wrong: number, unanswered: number];

/** `match:USER:N`: each user had a row of their own, which does not say which of the players they were. */
export type MatchRow = [
  match: string,
  at: number,
  mode: string,
  deck: string,
  rated: boolean,
  outcome: Outcome,
  players: Totals[],
];

export type Notice =
  | { event: 'matchEnded'; match: string; missed: Card[] }
  | { event: 'matchCalledOff'; match: string; code: 'refused' | 'timeout' | 'unknown-user'; message: string };

/** `mail:USER` */
export type Mailbox = { matches: string[]; notices: Notice[] };

/** The first line of `wq:match:ID`. */
export interface Opening {
  plan: {
    match: string;
    terms: object;
    people: string[];
    absentee?: { kind: 'bot' } | { kind: 'later' | 'earlier'; name: string; attempts?: object[] };
    cards: Card[];
    choices?: string[][];
  };
}

export const BOT_NAME = 'Quizzle Bot';

export const wordOf = (attempt: Attempt) => (typeof attempt === 'string' ? attempt : attempt[0]);
export const verdictOf = (attempt: Attempt) => (typeof attempt === 'string' ? 'right' : attempt[1]);

export function addUpTo(attempts: Attempt[], [, , right, wrong]: Totals): boolean {
  const count = (verdict: string) => attempts.filter((attempt) => verdictOf(attempt) === verdict).length;
  return count('right') === right && count('wrong') === wrong;
}
