import { fold } from '../../base/text.js';
import { atOnce, type Work } from '../../base/work.js';
import { SHOWN_LEADERS } from '../../games/quiz/state.js';
import { withPlaces } from '../../games/results.js';
import { type ServerEvent, SHOWN_ANSWERS } from '../../protocol/messages.js';
import { QUIZ_MODE, type RoomSummary } from '../../protocol/rooms.js';
import type { Attempt } from '../../words/attempt.js';
import { wordKey } from '../../words/spelling.js';
import type { MatchResult, ResultSummary } from './result.js';
import type { StoredRoom } from './stored-rooms.js';

const SHOWN_MISTAKES = 3;
const MARKS = { right: 'r', wrong: 'w', skipped: '-' };

/** One nickname over all of a room's matches. A word that was asked and not reached has no attempt. */
type Tally = {
  name: string;
  points: number;
  right: number;
  wins?: number;
  asked: Map<string, Attempt | undefined>;
};

export function summaryOf(results: MatchResult[]): RoomSummary {
  return atOnce(summarizing(results));
}

/** A room's results for its host. Over several games, wins and points add up by nickname, and a word's first answer counts. */
export function* summarizing(results: MatchResult[], removed: string[] = []): Work<RoomSummary> {
  const cards = new Map(results.flatMap((result) => result.cards.map((card) => [card.word, card])));
  const countsWins = results[0]?.mode !== QUIZ_MODE;
  const byName = new Map<string, Tally>();
  const rows = results.flatMap(({ participants, reason }) =>
    participants.map((each) => ({ ...each, reason })),
  );
  for (const { account = '', nickname: name, points, right, outcome, reason, attempts, unreached } of rows) {
    if (removed.includes(account)) continue;
    const player: Tally = byName.get(name) ?? { name, points: 0, right: 0, asked: new Map() };
    byName.set(name, player);
    player.points += points;
    player.right += right;
    if (countsWins) player.wins = (player.wins ?? 0) + Number(outcome === 'won' && reason !== 'interrupted');
    for (const attempt of attempts)
      if (!player.asked.has(attempt.word)) player.asked.set(attempt.word, attempt);
    for (const word of unreached) player.asked.set(word, undefined);
    yield;
  }
  const players = withPlaces([...byName.values()], ({ name }) => fold(name));
  const summary: RoomSummary = { words: [], players: [] };
  for (const { word, answers } of cards.values()) {
    const attempts = players.filter(({ asked }) => asked.has(word)).map(({ asked }) => asked.get(word));
    summary.words.push({
      word,
      answers: answers.slice(0, SHOWN_ANSWERS),
      right: attempts.filter((attempt) => attempt?.verdict === 'right').length,
      asked: attempts.length,
      mistakes: yield* commonest(
        attempts.flatMap((attempt) => (attempt?.verdict === 'wrong' && attempt.typed) || []),
      ),
    });
    yield;
  }
  for (const { asked, ...player } of players) {
    const attempts = Array.from(cards.keys(), (word) => asked.get(word));
    summary.players.push({
      ...player,
      marks: attempts.map((attempt) => MARKS[attempt?.verdict ?? 'skipped']).join(''),
      typed: attempts.map((attempt) => attempt?.typed ?? ''),
    });
    yield;
  }
  return summary;
}

/** Returns the last view of a quiz for an account, or nothing for one who had no part in it. Only the host's needs `summary`. */
export function endedViews(
  { code, host, settings }: Pick<StoredRoom, 'code' | 'host' | 'settings'>,
  result: ResultSummary | undefined,
  summary: () => RoomSummary,
): (account: string) => ServerEvent<'room'> | undefined {
  const { from, to, letters, words, seconds } = settings;
  const players = withPlaces(result?.participants ?? [], ({ nickname }) => fold(nickname));
  const standings = players.map(({ nickname, points, place }) => ({ name: nickname, points, place }));
  const byAccount = new Map(players.map(({ account }, at) => [account, standings[at]]));
  const view: ServerEvent<'room'> = {
    ...{ event: 'room', code, phase: 'ended', from, to, letters, words, index: words - 1 },
    ...{ paused: false, remainingMs: 0, totalMs: seconds * 1000 },
    leaders: standings.slice(0, SHOWN_LEADERS),
    match: result?.match,
    reason: result?.reason,
  };
  return (account) => {
    if (account === host)
      return { ...view, host: { locked: false, players: players.length, answered: 0, summary: summary() } };
    const own = byAccount.get(account);
    return own && { ...view, you: { ...own, of: players.length } };
  };
}

function* commonest(mistakes: string[]): Work<{ text: string; count: number }[]> {
  const counts = new Map<string, { text: string; count: number }>();
  for (const text of mistakes) {
    const key = wordKey(text);
    const counted = counts.get(key) ?? { text, count: 0 };
    counts.set(key, { ...counted, count: counted.count + 1 });
    yield;
  }
  return [...counts.values()].sort((a, b) => b.count - a.count).slice(0, SHOWN_MISTAKES);
}
