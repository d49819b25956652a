import { excerpt } from '../../base/text.js';
import { step, type Work } from '../../base/work.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Card, Request } from '../../protocol/messages.js';
import type { Attempt } from '../../words/attempt.js';
import { MAX_WORD_LENGTH } from '../../words/cards.js';
import type { Deck } from '../../words/deck.js';
import { languageOf } from '../../words/languages.js';
import { coreOf, tidy, withoutAccents, wordKey } from '../../words/spelling.js';
import type { Features } from '../features.js';
import type { AnswerLogEntry } from '../learning/answer-log.js';
import { seatIn } from '../results/report.js';
import { isSameDeck } from './deck-ids.js';

/** How far back a wrong answer can be appealed, in matches and words of practice. */
export const APPEALABLE_ENTRIES = 500;
export const ENTRIES_AT_ONCE = 20;

/** A wrong answer that the store holds, so that a player can appeal only what they really typed. */
export interface WrongAnswer {
  /** The deck's id. */
  id: string;
  deck: Deck;
  card: Card;
  typed: string;
  /** Its number in the answer log. One of a running quiz will come there or later. */
  entry: number;
  /** Set if a guest gave it. */
  nickname?: string;
}

type Wanted = Request<'appeal'>;

export function wrongAnswerFinder({ answerLog, decks, results, rooms }: Features) {
  const findIn = (account: string, { deck: id, attempts }: Omit<AnswerLogEntry, 'at'>, wanted: Wanted) => {
    // This rough test spares opening a deck for most entries.
    const lastWord = withoutAccents(coreOf(wanted.word, {}).split(/[ ']/).at(-1) as string);
    const mayFit = ({ word, verdict, typed = '' }: Attempt) =>
      verdict === 'wrong' &&
      (wanted.typed === undefined || isSameText(typed, wanted.typed)) &&
      (word === wanted.word || withoutAccents(wordKey(word)).includes(lastWord));
    const candidates = attempts.filter(mayFit);
    if (candidates.length === 0 || !decks.exists(id)) return undefined;
    if (wanted.deck !== undefined && !isSameDeck(decks.nameFor(account, id), wanted.deck)) return undefined;
    const deck = decks.open(id);
    const core = (text: string) => coreOf(text, languageOf(deck.from));
    const { word = '', typed = '' } =
      candidates.find((each) => each.word === wanted.word) ??
      candidates.find((each) => core(each.word) === core(wanted.word)) ??
      {};
    const card = word && deck.question(word, undefined, true);
    return card ? { id, deck, card, typed, isExact: word === wanted.word } : undefined;
  };

  /** A quiz is stored as each word closes, before its verdicts are shown, and reaches the answer log only at its end. */
  const findInResult = (account: string, wanted: Wanted): WrongAnswer | undefined => {
    const match = wanted.room === undefined ? wanted.match : rooms.find(wanted.room)?.matches.at(-1);
    const [result] = match === undefined ? [] : results.whole([match]);
    const own = result?.participants[seatIn(result, account)];
    if (!own || (own.kind !== 'guest' && results.isFinal(result.match))) return undefined;
    const found = findIn(account, { deck: result.deck, attempts: own.attempts }, wanted);
    const nickname = own.kind === 'guest' ? own.nickname : undefined;
    return found && { ...found, nickname, entry: answerLog.countOf(account) };
  };

  /** A report keeps the name that its deck had when it was shown, or when its match began. */
  const withPresentName = (account: string, wanted: Wanted): Wanted => {
    const [result] = wanted.match === undefined ? [] : results.summaries([wanted.match]);
    return result ? { ...wanted, deck: decks.nameFor(account, result.deck) } : wanted;
  };

  /** The latest that fits. A word that is written as it was asked goes before one that only resembles it. */
  return function* findWrongAnswer(account: string, given: Wanted): Work<WrongAnswer> {
    const wanted = yield* step(() => withPresentName(account, given));
    const inResult = yield* step(() => findInResult(account, wanted));
    if (inResult) return inResult;
    const count = yield* step(() => answerLog.countOf(account));
    let similar: WrongAnswer | undefined;
    for (let end = count; end > Math.max(0, count - APPEALABLE_ENTRIES); end -= ENTRIES_AT_ONCE) {
      const first = Math.max(0, end - ENTRIES_AT_ONCE);
      const found = yield* step(() =>
        answerLog.range(account, first, end - first).flatMap((each, at) => {
          const answer = findIn(account, each, wanted);
          return answer ? { ...answer, entry: first + at } : [];
        }),
      );
      const exact = found.findLast(({ isExact }) => isExact);
      if (exact) return exact;
      similar ??= found.at(-1);
    }
    if (similar) return similar;
    throw new QuizzleError('unknown-word', 'nothing-to-appeal', { word: excerpt(wanted.word) });
  };
}

/** An attempt keeps only the start of a very long answer. */
function isSameText(logged: string, typed: string): boolean {
  return tidy(logged) === tidy(typed.trim().slice(0, MAX_WORD_LENGTH + 1));
}
