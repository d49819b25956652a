import { excerpt } from '../../base/text.js';
import { step, type Work } from '../../base/work.js';
import type { Text } from '../../i18n/format.js';
import { QuizzleError, type Reason } from '../../protocol/errors.js';
import type { Appeal, Reply } from '../../protocol/messages.js';
import type { Attempt } from '../../words/attempt.js';
import { faultOf, MAX_ANSWERS } from '../../words/cards.js';
import { judge, makesQuestion } from '../../words/judge.js';
import { languageOf } from '../../words/languages.js';
import { splitSenses } from '../../words/senses.js';
import { coreOf, withoutAccents, wordKey } from '../../words/spelling.js';
import type { Features } from '../features.js';
import type { AnswerLogEntry } from '../learning/answer-log.js';
import { deckNameFor, SERVER, unknownDeck } from './deck-ids.js';

/** How far back a wrong answer can be appealed, in matches and words of practice. */
const APPEALABLE_ENTRIES = 500;
const ENTRIES_AT_ONCE = 20;

export function appealOperations({ appeals, answerLog, decks }: Features) {
  const shownTo = (owner: string, list: Appeal[]) =>
    list.map((appeal) => (owner === SERVER ? appeal : { ...appeal, deck: deckNameFor(owner, appeal.deck) }));

  /** The text comes from the answer log, so a player can appeal only what they really typed. */
  const wrongAnswerIn = (entries: AnswerLogEntry[], wanted: string) => {
    // This rough test spares opening a deck for most entries.
    const lastWord = withoutAccents(coreOf(wanted, {}).split(/[ ']/).at(-1) as string);
    const mayFit = ({ word, typed }: Attempt) =>
      typed !== undefined && withoutAccents(wordKey(word)).includes(lastWord);
    for (const { deck: id, attempts } of entries.toReversed()) {
      if (!attempts.some(mayFit) || !decks.exists(id)) continue;
      const deck = decks.open(id);
      const core = (text: string) => coreOf(text, languageOf(deck.from));
      const wrong = attempts.filter(({ word, typed }) => typed !== undefined && core(word) === core(wanted));
      const { word = '', typed = '' } = wrong.find((each) => each.word === wanted) ?? wrong[0] ?? {};
      const card = word && deck.question(word);
      if (card) return { id, deck, card, typed };
    }
    return undefined;
  };

  function* latestWrongAnswer(user: string, wanted: string) {
    const count = yield* step(() => answerLog.countOf(user));
    for (let end = count; end > Math.max(0, count - APPEALABLE_ENTRIES); end -= ENTRIES_AT_ONCE) {
      const first = Math.max(0, end - ENTRIES_AT_ONCE);
      const found = yield* step(() => wrongAnswerIn(answerLog.range(user, first, end - first), wanted));
      if (found) return found;
    }
    throw new QuizzleError('unknown-word', 'nothing-to-appeal', { word: excerpt(wanted) });
  }

  return {
    *appeal(user: string, word: string): Work<Reply<'appeal'>> {
      const { id, deck, card, typed } = yield* latestWrongAnswer(user, word);
      const [answer = '', ...more] = splitSenses(typed);
      const about = (id: Reason, text: string): Text => ({ id, params: { text: excerpt(text) } });
      let fault = more.length > 0 ? about('appeal-several-answers', typed) : faultOf(answer);
      if (judge(answer, card, deck).verdict === 'right') fault ??= about('appeal-already-listed', answer);
      if (!makesQuestion({ word: card.word, answers: [answer] }, deck))
        fault ??= about('appeal-word-itself', answer);
      if (card.answers.length >= MAX_ANSWERS) fault ??= about('appeal-no-room', card.word);
      if (fault) throw new QuizzleError('invalid-request', 'cannot-appeal', { fault });
      yield* step(() => {
        if (!decks.exists(id)) throw unknownDeck(deckNameFor(user, id));
        appeals.raise(user, id, card.word, answer);
      });
      return { deck: deckNameFor(user, id), word: card.word, answer };
    },

    appeals: (owner: string, accepted: boolean) =>
      shownTo(owner, accepted ? appeals.accepted(owner) : appeals.open(owner)),

    settleAppeals: (owner: string, ids: number[], accept: boolean) =>
      shownTo(owner, appeals.settle(owner, ids, accept)),
  };
}
