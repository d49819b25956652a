import { unpredictable } from '../../base/random.js';
import { fold } from '../../base/text.js';
import { step, type Work } from '../../base/work.js';
import { CARDS_FOR_CHOICES } from '../../games/choices.js';
import { isReversed, reverseOf } from '../../protocol/deck-names.js';
import {
  type Card,
  type CheckedRequest,
  DEFAULT_PRACTICE_WORDS,
  MAX_PRACTICE_WORDS,
} from '../../protocol/messages.js';
import { DEFAULT_NEW_PER_DAY, type Exercise } from '../../protocol/study.js';
import { backOf } from '../../words/marked.js';
import { drawCards } from '../challenges/draw.js';
import { ownerOf, SERVER } from '../decks/deck-ids.js';
import type { Features } from '../features.js';
import type { LocalTime } from './calendar.js';
import { estimateOf, isDue, isMet, type Memory, needsRepeating } from './memory.js';
import { keepFirst, type Met, visitMet } from './met-words.js';
import { startedOn, teachingOrder } from './new-words.js';
import type { ReviewSchedule } from './review-schedule.js';
import { timeOf } from './reviews.js';

type Wanted = Partial<Omit<CheckedRequest<'practice'>, 'words' | keyof LocalTime>> & {
  user: string;
  place?: LocalTime;
};

export interface Sitting {
  exercises: Exercise[];
  due: number;
  /** How many more new words the day allows. */
  newLeft: number;
  /** For each deck with words to teach, cards whose answers serve as wrong choices. */
  others: [deck: string, cards: Card[]][];
}

type Picked = Pick<Met, 'id' | 'deck' | 'card'> & { memory?: Memory };

const latestAt = ({ reviews }: Memory) => timeOf(reviews.at(-1) ?? 0);
const isMissedEver = (memory: Memory) => memory.wrong > 0 || needsRepeating(memory);

/** Picks the words of one sitting of practice. */
export function sittingOperations({ decks, schedules, answerLog, studySettings }: Features) {
  /**
   * `ids` are the decks whose words are reviewed, and `id` is the one that gives new words. Without a name, that is the
   * deck last used.
   */
  function decksFor({ user, deck, level, all, tag, missed, only }: Wanted) {
    if (deck !== undefined && deck !== reverseOf('')) {
      const id = decks.idOf(user, deck);
      return { id, ids: [id] };
    }
    const [latest] = answerLog.latest(user, 1);
    const ids = decks.idsFor(user);
    const suits = (id: string) => level === undefined || decks.open(id).levels >= level;
    const id = ids.find((id) => id === latest?.deck && suits(id)) ?? (ids.find(suits) as string);
    if (deck !== undefined) {
      // A deck comes before its other direction among the ids.
      const reverse = ids.findLast((each) => each === id || each === decks.reverseIdOf(id)) as string;
      return { id: reverse, ids: [reverse] };
    }
    if (level !== undefined || only) return { id, ids: [id] };
    if (tag !== undefined) return { id, ids: ids.filter((id) => ownerOf(id) !== SERVER && !isReversed(id)) };
    return { id, ids: all && !missed ? [id] : ids };
  }

  /** The words of a deck that ask these words of its other direction. */
  function* turnedRound(id: string, words: string[]): Work<string[]> {
    if (words.length === 0) return [];
    const deck = yield* step(() => decks.open(id));
    const other = yield* step(() => decks.open(decks.reverseIdOf(id)));
    yield* deck.prepareLookUp();
    const turned: string[] = [];
    for (const word of words) {
      const [answer] = other.question(word, undefined, true)?.answers ?? [];
      const card = answer === undefined ? undefined : deck.lookUp(answer);
      if (card) turned.push(card.word);
      yield;
    }
    return turned;
  }

  /** Words that are revised whatever the schedule says of them: those named, or missed in the other direction. */
  function* namedWords(
    { deck, missed, only }: Wanted,
    id: string,
    schedule: ReviewSchedule,
  ): Work<Set<string>> {
    if (only) {
      const opened = yield* step(() => decks.open(id));
      const others = only.filter((word) => opened.placeOf(word) === undefined);
      return new Set([...only, ...(yield* turnedRound(id, others))]);
    }
    const words: string[] = [];
    if (missed && deck !== undefined)
      yield* visitMet(decks, schedule, { ids: [decks.reverseIdOf(id)] }, ({ card, memory }) => {
        if (isMissedEver(memory)) words.push(card.word);
      });
    return new Set(yield* turnedRound(id, words));
  }

  return {
    /**
     * The words that are due, the most overdue first. New ones follow if a deck was chosen, or if none is due. Revision
     * takes words whether due or not: the missed first, then those asked longest ago, then new ones.
     */
    *practice(wanted: Wanted, words: number | null, now: number, translates: boolean): Work<Sitting> {
      const { user, level, strict, tag, missed, only, backs } = wanted;
      const isRevision = Boolean(wanted.all || missed || only) || tag !== undefined;
      const count = words ?? (isRevision ? MAX_PRACTICE_WORDS : DEFAULT_PRACTICE_WORDS);
      const dayOf = yield* studySettings.studyDaysAt(user, wanted.place);
      const { id, ids, schedule, newPerDay } = yield* step(() => ({
        ...decksFor(wanted),
        schedule: schedules.of(user),
        newPerDay: studySettings.of(user).newPerDay,
      }));
      const named = yield* namedWords(wanted, id, schedule);
      const wantedTag = tag && fold(tag.replace(/^#/, ''));
      const fits = ({ word, tags }: Card, memory?: Memory) =>
        (wantedTag === undefined || tags?.some((each) => fold(each) === wantedTag)) &&
        (!(missed || only) || named.has(word) || (!only && memory && isMissedEver(memory)));
      const order = (a: Memory, b: Memory) =>
        isRevision
          ? Number(needsRepeating(b)) - Number(needsRepeating(a)) || latestAt(a) - latestAt(b)
          : estimateOf(a, dayOf).dueAt - estimateOf(b, dayOf).dueAt;

      let due = 0;
      const reviewed: Met[] = [];
      yield* visitMet(decks, schedule, { ids, level }, (met) => {
        if (met.isSuspended || !fits(met.card, met.memory)) return;
        const isWordDue = isDue(estimateOf(met.memory, dayOf), now);
        if (isWordDue) due++;
        if (isWordDue || isRevision) keepFirst(reviewed, count, met, order);
      });

      const picked: Picked[] = reviewed;
      const started = yield* startedOn(dayOf(now), schedule, dayOf);
      let newLeft = Math.max(0, (newPerDay ?? DEFAULT_NEW_PER_DAY) - started);
      // Someone who has set no daily number, and asks for so many words, gets them.
      const isLimited = !isRevision && (newPerDay !== undefined || words === null);
      const most = isLimited ? Math.min(count, picked.length + newLeft) : count;
      const hasNew = isRevision || wanted.deck !== undefined || level !== undefined || due === 0;
      for (const each of !hasNew ? [] : tag === undefined ? [id] : ids) {
        const deck = yield* step(() => decks.openAt(each, level));
        const known = schedule.decks.get(each);
        for (const place of teachingOrder(deck, level)) {
          if (picked.length >= most) break;
          const card = deck.cards[place] as Card;
          const isUnmet = !known?.words.has(card.word) && !known?.suspended.has(card.word);
          const isAnswerable = translates || card.answers.length > 0;
          if (isUnmet && isAnswerable && fits(card) && deck.questionAt(place, strict)) {
            picked.push({ id: each, deck, card });
            if (!isRevision) newLeft = Math.max(0, newLeft - 1);
          }
          yield;
        }
      }

      const others = new Map<string, Card[]>();
      const exercises: Exercise[] = [];
      const names = yield* step(
        () => new Map(Array.from(new Set(picked.map(({ id }) => id)), (id) => [id, decks.nameFor(user, id)])),
      );
      for (const { id, deck, card, memory } of picked) {
        const { from, to, letters } = deck;
        const name = names.get(id) as string;
        const isNew = !memory || !isMet(memory);
        const isTaught = backs === 'new' && isNew;
        if (isTaught && !others.has(name))
          others.set(name, drawCards(deck, level, CARDS_FOR_CHOICES, [], unpredictable));
        const back = isTaught || backs === 'all' ? backOf(card) : undefined;
        exercises.push({ deck: name, from, to, letters, word: card.word, isNew, card: back });
        yield;
      }
      return { exercises, due, newLeft, others: [...others] };
    },

    /** The first tags of a deck, in its own order. */
    *tags(user: string, name: string, most: number): Work<{ tag: string; words: number }[]> {
      const deck = yield* step(() => decks.open(decks.idOf(user, name)));
      const counts = new Map<string, number>();
      for (const { tags = [] } of deck.cards) {
        for (const tag of tags)
          if (counts.size < most || counts.has(tag)) counts.set(tag, (counts.get(tag) ?? 0) + 1);
        yield;
      }
      return Array.from(counts, ([tag, words]) => ({ tag, words }));
    },
  };
}
