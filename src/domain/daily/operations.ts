import { DAY_MS } from '../../base/clock.js';
import { dateOf } from '../../base/dates.js';
import { excerpt, fold } from '../../base/text.js';
import { inSteps, step, type Work } from '../../base/work.js';
import { illegal } from '../../games/board-state.js';
import { pointsFor } from '../../games/duel/points.js';
import { resultsOf, type SeatResult, withPlaces } from '../../games/results.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Card, Reply } from '../../protocol/messages.js';
import { DAILY_MODE, type Daily, type DailyReport, type Today } from '../../protocol/requests/daily.js';
import type { Attempt } from '../../words/attempt.js';
import type { Languages } from '../../words/languages.js';
import { markedAnswer } from '../../words/marked.js';
import type { Accounts } from '../accounts/accounts.js';
import type { Features } from '../features.js';
import type { LocalTime } from '../learning/calendar.js';
import type { practiceOperations } from '../learning/operations.js';
import { missedBy, totalsOf } from '../results/report.js';
import type { DailyDraw } from './dailies.js';

const FRIENDS_AT_ONCE = 50;
/** How many entries of the answer log are searched for the deck that a user is learning. */
const RECENT_ENTRIES = 10;

/** Without a `date`, today's challenge is meant. */
export interface DailyChoice {
  user: string;
  deck: string;
  date?: string;
}

const dateOfDraw = ({ drawnAt }: DailyDraw) => dateOf(Math.floor(drawnAt / DAY_MS));
const matchOf = (id: string, draw: DailyDraw) => `${DAILY_MODE}:${dateOfDraw(draw)}:${id}`;

function questionAfter({ cards }: DailyDraw, { length: index }: Attempt[]): Daily['question'] {
  const card = cards[index];
  return card && { index, word: card.word };
}

export function dailyOperations(
  { answerLog, dailies, decks, schedules, inboxes, studySettings }: Features,
  accounts: Accounts,
  { stats }: Pick<ReturnType<typeof practiceOperations>, 'stats'>,
) {
  /** Finds nothing until today's words are drawn. */
  const find = ({ user, deck, date }: DailyChoice, now: number) => {
    const id = decks.idOf(user, deck);
    const draw =
      date === undefined
        ? dailies.todaysDraw(id, now)
        : dailies.recentDraws(id, now).find((each) => dateOfDraw(each) === date);
    if (!draw || dailies.hasMovedOn(user, id, draw, now)) return undefined;
    const { attempts = [], answeredAt = now } = dailies.triesAt(id, draw, [user])[0] ?? {};
    return { id, draw, attempts, answeredAt };
  };
  const open = (choice: DailyChoice, now: number) => {
    const found = find(choice, now);
    if (!found) throw new QuizzleError('refused', 'daily-not-open', { date: excerpt(choice.date ?? '') });
    return found;
  };
  const openAt = (choice: DailyChoice, index: number, now: number) => {
    const found = open(choice, now);
    const card = found.draw.cards[index];
    if (!card || index > found.attempts.length) throw illegal('word-not-asked', { index });
    return { ...found, card };
  };

  /**
   * The name of the deck that the user last answered a word of. A challenge that they have begun today goes first, so
   * that asking again finds it. `inReverse` picks that deck's second direction, whichever of the two was played.
   */
  const usualDailyDeck = (user: string, now: number, inReverse = false): string => {
    const studied = answerLog.latest(user, RECENT_ENTRIES).filter(({ attempts }) => attempts.length > 0);
    const visible = decks.idsFor(user);
    const latest = [dailies.todaysDeck(user, now), ...studied.map(({ deck }) => deck)].find(
      (each) => each !== undefined && visible.includes(each),
    );
    const id = latest ?? decks.idOf(user, undefined);
    const twin = decks.reverseIdOf(id);
    return decks.nameFor(user, inReverse && visible.indexOf(id) < visible.indexOf(twin) ? twin : id);
  };

  function* reportOf(user: string, found: ReturnType<typeof open>): Work<DailyReport> {
    const { id, draw, attempts, answeredAt } = found;
    const { friends, score } = yield* step(() => accounts.known(user).user);
    const finished = yield* inSteps([...friends], FRIENDS_AT_ONCE, (names) =>
      dailies
        .triesAt(id, draw, names)
        .flatMap((each, at) =>
          each?.attempts.length === draw.cards.length
            ? { nickname: names[at] as string, attempts: each.attempts }
            : [],
        ),
    );
    const all = [{ nickname: user, attempts }, ...finished];
    const results = resultsOf(
      all.map(({ attempts }) => ({ attempts, points: pointsFor(attempts), canWin: true })),
    );
    const rows = withPlaces(
      all.map(({ nickname }, at) => ({
        ...(results[at] as SeatResult),
        nickname,
        kind: 'user' as const,
        score,
      })),
      ({ nickname }) => fold(nickname),
    );
    const seat = rows.findIndex(({ nickname }) => nickname === user);
    const own = rows[seat] as (typeof rows)[number];
    return {
      match: matchOf(id, draw),
      mode: DAILY_MODE,
      deck: yield* step(() => decks.nameFor(user, id)),
      date: dateOfDraw(draw),
      endedAt: new Date(answeredAt).toISOString(),
      reason: 'finished',
      outcome: own.outcome,
      players: rows.map(totalsOf),
      seat,
      place: own.place,
      of: rows.length,
      rated: false,
      score,
      missed: missedBy(own, draw.cards),
      verdicts: attempts.map(({ verdict }) => verdict),
    };
  }

  return {
    usualDailyDeck,

    hasDailyDraw: (choice: DailyChoice, now: number) => find(choice, now) !== undefined,

    addDailyDraw(id: string, draw: DailyDraw): void {
      // The deck, or its owner, may have gone while the words were translated.
      if (decks.exists(id)) dailies.addDraw(id, draw);
    },

    *daily(choice: DailyChoice, now: number): Work<Daily> {
      const found = yield* step(() => open(choice, now));
      const { id, draw, attempts } = found;
      const { from, to, letters, cards, drawnAt } = draw;
      const question = questionAfter(draw, attempts);
      return {
        match: matchOf(id, draw),
        deck: yield* step(() => decks.nameFor(choice.user, id)),
        date: dateOfDraw(draw),
        from,
        to,
        letters,
        words: cards.length,
        points: pointsFor(attempts),
        nextInMs: Math.max(0, drawnAt - (drawnAt % DAY_MS) + DAY_MS - now),
        question,
        report: question ? undefined : yield* reportOf(choice.user, found),
      };
    },

    dailyCard(choice: DailyChoice, index: number, now: number): Languages & { card: Card } {
      const { draw, card } = openAt(choice, index, now);
      return { card, from: draw.from, to: draw.to };
    },

    /** Only the first attempt at a word counts, so a retry, or a second device, changes nothing. */
    answerDaily(choice: DailyChoice, index: number, attempt: Attempt, now: number): Reply<'dailyAnswer'> {
      const { name } = accounts.known(choice.user).user;
      const { id, draw, card, attempts: before } = openAt(choice, index, now);
      const attempts = index < before.length ? before : [...before, attempt];
      if (attempts !== before) {
        dailies.saveTry(name, id, { drawnAt: draw.drawnAt, answeredAt: now, attempts });
        schedules.record(name, { at: now, deck: id, attempts: [attempt] });
      }
      const question = questionAfter(draw, attempts);
      return { ...markedAnswer(attempts[index] as Attempt, card, pointsFor(attempts)), question };
    },

    *today(user: string, { utcOffsetMinutes, timeZone }: LocalTime, now: number): Work<Today> {
      const { due, streak, days } = yield* stats(user, utcOffsetMinutes, now, timeZone);
      const dayOf = yield* studySettings.studyDaysAt(user, { utcOffsetMinutes, timeZone });
      const date = dateOf(dayOf(now));
      return yield* step((): Today => {
        const deck = usualDailyDeck(user, now);
        const { draw, attempts = [] } = find({ user, deck }, now) ?? {};
        const status =
          !draw || !attempts[0] ? 'waiting' : questionAfter(draw, attempts) ? 'started' : 'finished';
        return {
          daily: { deck, status, points: pointsFor(attempts) },
          due,
          challengers: inboxes.waitingFor(user, now).flatMap(({ from, to }) => (to === user ? from : [])),
          streak,
          hasPlayed: days.some((day) => day.date === date),
        };
      });
    },
  };
}
