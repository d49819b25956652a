import { excerpt } from '../../base/text.js';
import { step, type Work } from '../../base/work.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Card, Reply } from '../../protocol/messages.js';
import { DEFAULT_NEW_PER_DAY, MAX_LISTED, type Rating } from '../../protocol/study.js';
import type { Attempt } from '../../words/attempt.js';
import { MAX_WORD_LENGTH } from '../../words/cards.js';
import type { Languages } from '../../words/languages.js';
import { ownerOf } from '../decks/deck-ids.js';
import type { Features } from '../features.js';
import type { AnswerLogEntry } from './answer-log.js';
import { correctAnswer } from './history.js';
import { estimateOf, type Memory } from './memory.js';

/** How far back an answer can be undone or claimed, in entries of the answer log. */
const AMENDABLE_ENTRIES = 2000;
const ENTRIES_AT_ONCE = 20;

/** Takes in what a learner does with one word. */
export function reviewOperations({ appeals, decks, schedules, answerLog, studySettings }: Features) {
  function question(
    user: string,
    name: string,
    word: string,
    strict = false,
  ): Languages & { id: string; card: Card } {
    const id = decks.idOf(user, name);
    const deck = decks.open(id);
    const isScheduled = () => schedules.of(user).decks.get(id)?.words.has(word);
    const card = deck.question(word, undefined, strict) ?? deck.question(word, undefined, isScheduled());
    if (!card)
      throw new QuizzleError('unknown-word', 'word-not-in-deck', {
        deck: decks.nameFor(user, id),
        word: excerpt(word),
      });
    return { id, card, from: deck.from, to: deck.to };
  }

  /** Runs `amend` on the word's latest answer in practice that `fits`, unless an undo has come since. */
  function* amendLatest<Result>(
    user: string,
    name: string,
    word: string,
    fits: (attempt: Attempt) => boolean,
    amend: (entry: AnswerLogEntry, number: number) => Result,
  ): Work<Result | undefined> {
    const { id, count } = yield* step(() => ({ id: decks.idOf(user, name), count: answerLog.countOf(user) }));
    const decides = ({ deck, source, attempts: [attempt], amendment }: AnswerLogEntry) =>
      deck === id &&
      (amendment
        ? amendment.kind === 'undone' && amendment.word === word
        : source && attempt?.word === word && fits(attempt));
    for (let end = count; end > Math.max(0, count - AMENDABLE_ENTRIES); end -= ENTRIES_AT_ONCE) {
      const first = Math.max(0, end - ENTRIES_AT_ONCE);
      const found = yield* step(() => {
        const entries = answerLog.range(user, first, end - first);
        const at = entries.findLastIndex(decides);
        const entry = entries[at];
        return entry && { result: entry.amendment ? undefined : amend(entry, first + at) };
      });
      if (found) return found.result;
    }
    throw new QuizzleError('unknown-word', 'nothing-to-amend', { word: excerpt(word) });
  }

  return {
    question,

    /** Returns how long it is until the word is due again. With a `rating`, the learner graded themselves. */
    recordReview(
      user: string,
      deck: string,
      attempt: Attempt,
      at: number,
      { rating, revision }: { rating?: Rating; revision?: boolean } = {},
    ): number {
      const source = rating ? 'graded' : 'typed';
      schedules.record(user, {
        at,
        deck,
        attempts: [attempt],
        source,
        rating,
        isRevision: revision || undefined,
      });
      const memory = schedules.of(user).decks.get(deck)?.words.get(attempt.word) as Memory;
      return Math.max(0, estimateOf(memory, studySettings.studyDaysOf(user)).dueAt - Math.floor(at));
    },

    /** An appeal for the answer is withdrawn too. Returns the owner for whom one was waiting. */
    undoReview: (user: string, name: string, word: string, now: number) =>
      amendLatest(
        user,
        name,
        word,
        () => true,
        ({ deck, at }, number) => {
          schedules.record(user, { at: now, deck, attempts: [], amendment: { kind: 'undone', word, at } });
          return appeals.withdraw(user, number) ? ownerOf(deck) : undefined;
        },
      ),

    claimReview: (user: string, name: string, word: string, typed: string, now: number) =>
      amendLatest(
        user,
        name,
        word,
        // The log keeps only the start of a very long answer.
        (attempt) =>
          attempt.typed !== undefined && typed.trim().slice(0, MAX_WORD_LENGTH + 1) === attempt.typed,
        ({ deck, at }) => correctAnswer(schedules, { user, deck }, { kind: 'claimed', word, at }, now),
      ),

    /** Returns the word as its card has it. */
    *suspend(user: string, name: string, typed: string, stop: boolean, now: number): Work<Reply<'suspend'>> {
      const opened = yield* step(() => decks.open(decks.idOf(user, name)));
      const isExact = opened.placeOf(typed) !== undefined;
      if (!isExact) yield* opened.prepareLookUp();
      const word = (!isExact && opened.lookUp(typed)?.word) || typed;
      return yield* step(() => {
        const { id } = question(user, name, word, true);
        const isSuspended = schedules.of(user).decks.get(id)?.suspended.has(word) ?? false;
        if (isSuspended === stop)
          schedules.record(user, {
            at: now,
            deck: id,
            attempts: [],
            [stop ? 'unsuspended' : 'suspended']: [word],
          });
        return { deck: decks.nameFor(user, id), word };
      });
    },

    *suspended(user: string): Work<Reply<'suspended'>> {
      const { ids, schedule } = yield* step(() => ({
        ids: decks.idsFor(user),
        schedule: schedules.of(user),
      }));
      const listed: Reply<'suspended'> = { words: [], total: 0 };
      for (const id of ids) {
        const words = schedule.decks.get(id)?.suspended;
        if (!words?.size) continue;
        const { opened, deck } = yield* step(() => ({
          opened: decks.open(id),
          deck: decks.nameFor(user, id),
        }));
        for (const word of words) {
          if (opened.placeOf(word) !== undefined && listed.total++ < MAX_LISTED)
            listed.words.push({ deck, from: opened.from, word });
          yield;
        }
      }
      return listed;
    },

    studySettings(user: string, { newPerDay }: { newPerDay?: number }): Reply<'studySettings'> {
      if (newPerDay !== undefined) studySettings.update(user, { newPerDay });
      const settings = studySettings.of(user);
      return { newPerDay: settings.newPerDay ?? DEFAULT_NEW_PER_DAY, timeZone: settings.place?.timeZone };
    },
  };
}
