import { step, type Work } from '../../base/work.js';
import { forwardOf, isReversed } from '../../protocol/deck-names.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { CheckedRequest, Reply } from '../../protocol/messages.js';
import { Encoded } from '../../protocol/payload.js';
import type { PastAnswer, PastReview } from '../../protocol/requests/transfer.js';
import { reversePromptOf } from '../../words/reverse.js';
import type { Accounts } from '../accounts/accounts.js';
import { ownerOf, unknownDeck } from '../decks/deck-ids.js';
import type { Features } from '../features.js';
import type { AnswerLogEntry } from '../learning/answer-log.js';
import { importReviews } from '../learning/history.js';
import { reportFor, seatIn } from '../results/report.js';
import { RESULTS_AT_ONCE } from '../results/results.js';

/** A user with so many reviews can import no more. */
const MAX_REVIEWS = 2_000_000;
/** A page of a download ends once it is this long. */
const PAGE_CHARACTERS = 400_000;
const ENTRIES_AT_ONCE = 20;

type ReadSome = (offset: number) => { items: Iterable<object>; count: number; total: number };

export function transferOperations({ decks, schedules, answerLog, results }: Features, accounts: Accounts) {
  return {
    /** Only into the user's own decks, since the words that a player has missed are drawn in their rated duels. */
    *importReviews(
      user: string,
      { deck: name, words }: CheckedRequest<'importReviews'>,
      now: number,
    ): Work<number> {
      const { id, deck } = yield* step(() => {
        const id = decks.idOf(user, name);
        if (ownerOf(id) !== user) throw new QuizzleError('invalid-request', 'reviews-not-own-deck');
        return { id, deck: decks.open(forwardOf(id)) };
      });
      const histories: [string, PastReview[]][] = [];
      const suspended = new Set<string>();
      for (const { word, reviews, ...wanted } of words) {
        const card = deck.cards[deck.placeOf(word) ?? -1];
        if (!card) continue;
        const asked = isReversed(id) ? reversePromptOf(card) : word;
        histories.push([asked, reviews]);
        if (wanted.suspended) suspended.add(asked);
        yield;
      }
      const check = () => {
        accounts.known(user);
        if (!decks.exists(id)) throw unknownDeck(name);
        if (schedules.of(user).reviews > MAX_REVIEWS)
          throw new QuizzleError('quota-exceeded', 'reviews-quota', { most: MAX_REVIEWS });
      };
      const added = yield* importReviews(schedules, { user, deck: id }, histories, now, check);
      yield* step(() => {
        check();
        const before = schedules.of(user).decks.get(id);
        const fresh = [...suspended].filter(
          (word) => !before?.suspended.has(word) && !before?.unsuspended.has(word),
        );
        if (fresh.length > 0) schedules.record(user, { at: now, deck: id, attempts: [], suspended: fresh });
      });
      return added;
    },

    pastAnswers: (user: string, offset: number) =>
      pageOf<'pastAnswers'>('answers', offset, (first) => {
        const total = answerLog.countOf(user);
        const entries = first < total ? answerLog.range(user, first, ENTRIES_AT_ONCE) : [];
        const named = entries.map((entry) => ({ ...entry, deck: decks.nameFor(user, entry.deck) }));
        return { items: answersIn(named), count: entries.length, total };
      }),

    pastResults: (user: string, offset: number) =>
      pageOf<'pastResults'>('results', offset, (first) => {
        const history = results.historyOf(user);
        const ids = history.highest(RESULTS_AT_ONCE, first);
        const items = results.whole(ids).flatMap((result) => {
          const seat = seatIn(result, user);
          return seat < 0 ? [] : { ...reportFor(result, seat), event: undefined };
        });
        return { items, count: ids.length, total: history.size };
      }),
  };
}

/** Fills a page from `offset` on. It is encoded item by item, since all at once would hold up the store. */
function* pageOf<Name extends 'pastAnswers' | 'pastResults'>(
  field: keyof Reply<Name> & string,
  offset: number,
  read: ReadSome,
): Work<Encoded<Reply<Name>>> {
  const encoded: string[] = [];
  let characters = 0;
  for (let next = offset; ; ) {
    const { items, count, total } = yield* step(() => read(next));
    for (const item of items) {
      const json = JSON.stringify(item);
      encoded.push(json);
      characters += json.length;
      yield;
    }
    next = count === 0 ? total : next + count;
    if (next >= total || characters > PAGE_CHARACTERS)
      return new Encoded(`{"${field}":[${encoded.join()}],"next":${next},"total":${total}}`);
  }
}

function* answersIn(entries: AnswerLogEntry[]): Generator<PastAnswer> {
  for (const { at, deck, attempts, source, rating, imported = [], amendment, ...entry } of entries) {
    const time = isoTime(at);
    for (const { word, verdict, typed, spelling } of attempts)
      yield { time, deck, word, kind: source ?? 'game', verdict, typed, spelling, grade: rating };
    for (const [word, reviews] of imported) {
      for (const [then, grade] of reviews)
        yield {
          time: isoTime(then),
          deck,
          word,
          kind: 'imported',
          verdict: grade === 1 ? 'wrong' : 'right',
          grade,
        };
    }
    if (amendment) yield { time: isoTime(amendment.at), deck, word: amendment.word, kind: amendment.kind };
    for (const kind of ['suspended', 'unsuspended'] as const)
      for (const word of entry[kind] ?? []) yield { time, deck, word, kind };
  }
}

function isoTime(date: number): string {
  return new Date(date).toISOString();
}
