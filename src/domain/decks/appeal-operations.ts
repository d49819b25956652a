import { quoted } from '../../base/text.js';
import { inEnglish } from '../../i18n/messages.js';
import { QuizzleError } from '../../protocol/errors.js';
import type { Appeal, Reply } from '../../protocol/messages.js';
import type { Attempt } from '../../words/attempt.js';
import { faultOf, MAX_ANSWERS } from '../../words/cards.js';
import { judge, makesQuestion } from '../../words/judge.js';
import { languageOf } from '../../words/languages.js';
import { splitSenses } from '../../words/senses.js';
import { coreOf, withoutAccents, wordKey } from '../../words/spelling.js';
import type { Study } from '../features.js';
import { deckNameFor, SERVER } from './deck-ids.js';

/** How far back a wrong answer can be appealed, in matches and words of practice. */
const APPEALABLE_ENTRIES = 500;

export function appealOperations({ appeals, diaries, library }: Study) {
  const shownTo = (owner: string, list: Appeal[]) =>
    list.map((appeal) => (owner === SERVER ? appeal : { ...appeal, deck: deckNameFor(owner, appeal.deck) }));

  /** The text comes from the diary, so a player can appeal only what they really typed. */
  const latestWrongAnswer = (user: string, wanted: string) => {
    // Opening a deck costs far more than this.
    const lastWord = withoutAccents(coreOf(wanted, {}).split(/[ ']/).at(-1) as string);
    const mayFit = ({ word, typed }: Attempt) =>
      typed !== undefined && withoutAccents(wordKey(word)).includes(lastWord);
    for (const { deck: id, attempts } of diaries.latestEntries(user, APPEALABLE_ENTRIES)) {
      if (!attempts.some(mayFit) || !library.exists(id)) continue;
      const deck = library.open(id);
      const core = (text: string) => coreOf(text, languageOf(deck.from));
      const wrong = attempts.filter(({ word, typed }) => typed !== undefined && core(word) === core(wanted));
      const { word = '', typed = '' } = wrong.find((each) => each.word === wanted) ?? wrong[0] ?? {};
      const card = word && deck.question(word);
      if (card) return { id, deck, card, typed };
    }
    throw new QuizzleError('unknown-word', `You have no recent wrong answer to ${quoted(wanted)}.`);
  };

  return {
    appeal(user: string, word: string): Reply<'appeal'> {
      const { id, deck, card, typed } = latestWrongAnswer(user, word);
      const [answer = '', ...more] = splitSenses(typed);
      const flaw = faultOf(answer);
      let fault = more.length > 0 ? `${quoted(typed)} is several answers` : flaw && inEnglish(flaw);
      if (judge(answer, card, deck).verdict === 'right') fault ??= `${quoted(answer)} is on the list already`;
      if (!makesQuestion({ word: card.word, answers: [answer] }, deck))
        fault ??= `${quoted(answer)} is the word itself`;
      if (card.answers.length >= MAX_ANSWERS) fault ??= `${quoted(card.word)} has room for no more answers`;
      if (fault) throw new QuizzleError('invalid-request', `That cannot be appealed: ${fault}.`);
      appeals.raise(user, id, card.word, answer);
      return { deck: deckNameFor(user, id), word: card.word, answer };
    },

    appeals: (owner: string, accepted: boolean) =>
      shownTo(owner, accepted ? appeals.accepted(owner) : appeals.open(owner)),

    settleAppeals(owner: string, ids: number[], accept: boolean): Appeal[] {
      const settled = appeals.settle(owner, ids, accept);
      for (const { deck } of settled) library.changed(deck);
      return shownTo(owner, settled);
    },
  };
}
