import { DAY_MS } from '../../base/clock.js';
import { dateOf } from '../../base/dates.js';
import { step, type Work } from '../../base/work.js';
import { isReversed } from '../../protocol/deck-names.js';
import type { Stats } from '../../protocol/messages.js';
import { type DeckProgress, FORECAST_DAYS, type StudyProgress } from '../../protocol/study.js';
import { ownerOf, SERVER } from '../decks/deck-ids.js';
import type { Features } from '../features.js';
import { type Calendar, type LocalTime, streakOf } from './calendar.js';
import { estimateOf, isDue, isKnown, isMet } from './memory.js';
import { keepFirst, type Met, visitMet } from './met-words.js';
import { type ReviewSchedule, TALLIED_DAYS } from './review-schedule.js';

const WEAKEST = 10;

export function progressOperations({ decks, schedules, studySettings }: Features) {
  function* open(user: string, place: LocalTime) {
    const dayOf = yield* studySettings.studyDaysAt(user, place);
    return yield* step(() => ({ dayOf, ids: decks.idsFor(user), schedule: schedules.of(user) }));
  }

  return {
    *stats(user: string, utcOffsetMinutes: number, now: number, zone?: string | null): Work<Stats> {
      // An argument that is left out reaches the store as null.
      const timeZone = zone ?? undefined;
      const { dayOf, ids, schedule } = yield* open(user, { utcOffsetMinutes, timeZone });
      const counts = { seen: 0, known: 0, due: 0 };
      const weakest: Met[] = [];
      const today = dayOf(now);
      yield* visitMet(decks, schedule, { ids }, (met) => {
        const { memory } = met;
        if (isMet(memory)) counts.seen++;
        if (isKnown(memory, dayOf, today)) counts.known++;
        if (met.isSuspended) return;
        if (isDue(estimateOf(memory, dayOf), now)) counts.due++;
        if (memory.wrong > 0)
          keepFirst(
            weakest,
            WEAKEST,
            met,
            (a, b) => estimateOf(a, dayOf).stability - estimateOf(b, dayOf).stability || b.wrong - a.wrong,
          );
      });
      return {
        ...counts,
        streak: yield* streakOf([...schedule.tallies.keys()], dayOf, now),
        days: yield* daysOf(schedule, dayOf, now),
        weakest: yield* step(() =>
          weakest.map(({ id, card: { word, answers }, memory: { right, wrong } }) => ({
            deck: decks.nameFor(user, id),
            word,
            answers,
            right,
            wrong,
          })),
        ),
      };
    },

    /** Lists the user's own and added decks, and any other deck or direction that they have begun. */
    *progress(user: string, place: LocalTime, now: number): Work<StudyProgress> {
      const { dayOf, ids, schedule } = yield* open(user, place);
      const today = dayOf(now);
      const dueIn = new Array<number>(FORECAST_DAYS).fill(0);
      const rows: DeckProgress[] = [];
      for (const id of ids) {
        const known = schedule.decks.get(id);
        if (!known?.words.size && (ownerOf(id) === SERVER || isReversed(id))) continue;
        const { deck, name } = yield* step(() => ({ deck: decks.open(id), name: decks.nameFor(user, id) }));
        const row = { deck: name, from: deck.from, to: deck.to, new: 0, learning: 0, known: 0, suspended: 0 };
        for (const [at, { word }] of deck.cards.entries()) {
          yield;
          const memory = known?.words.get(word);
          if (!deck.questionAt(at, memory !== undefined)) continue;
          if (known?.suspended.has(word)) {
            row.suspended++;
            continue;
          }
          row[!memory || !isMet(memory) ? 'new' : isKnown(memory, dayOf, today) ? 'known' : 'learning']++;
          const wait = memory ? Math.max(0, estimateOf(memory, dayOf).dueDay - today) : Infinity;
          if (wait < FORECAST_DAYS) (dueIn[wait] as number)++;
        }
        rows.push(row);
      }
      return { decks: rows, forecast: dueIn.map((due, wait) => ({ date: dateOf(today + wait), due })) };
    },
  };
}

function* daysOf({ tallies }: ReviewSchedule, dayOf: Calendar, now: number): Work<Stats['days']> {
  const days = new Map<number, { answered: number; right: number }>();
  for (const [at, [answered, right]] of tallies) {
    if (at <= now - TALLIED_DAYS * DAY_MS) continue;
    const day = dayOf(at);
    const before = days.get(day) ?? { answered: 0, right: 0 };
    days.set(day, { answered: before.answered + answered, right: before.right + right });
    yield;
  }
  return [...days].sort(([a], [b]) => a - b).map(([day, totals]) => ({ date: dateOf(day), ...totals }));
}
