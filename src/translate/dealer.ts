import type { Clock } from '../base/clock.js';
import { type Random, shuffled } from '../base/random.js';
import { counted } from '../base/text.js';
import { QuizzleError } from '../protocol/errors.js';
import type { Card } from '../protocol/messages.js';
import type { Deck } from '../words/deck.js';
import { distinctWords } from '../words/judge.js';
import { QuotaSpent } from './service.js';
import type { TranslatePolicy } from './settings.js';
import type { Translator } from './translator.js';

// One deal stops asking the service at any of these, and makes do with words that need no request.
// With the request's own timeout, the time comes to the 10 seconds of an invitation.
const ASKING_MS = 6000;
const SPARE_FAILURES = 10;
const MAX_UNKNOWN_WORDS = 200;

/** Draws cards, each with its answers. `isWanted` lets it stop asking once the challenge is off. */
export type Dealer = (deck: Deck, count: number, isWanted: () => boolean) => Promise<Card[]>;

export function needsTranslation(card: Card, policy: TranslatePolicy): boolean {
  return policy === 'always' || card.answers.length === 0;
}

export function createDealer(
  policy: TranslatePolicy,
  translator: Translator | undefined,
  clock: Clock,
  random: Random,
): Dealer {
  return (deck, count, isWanted) => {
    const pile = shuffled(deck.cards, random);
    const deadline = clock.now() + ASKING_MS;
    let failures = 0;
    let unknownWords = 0;
    let cause = translator
      ? 'too few of its words have a translation'
      : 'translation is turned off on this server';

    const mayAsk = () =>
      failures < count + SPARE_FAILURES &&
      unknownWords < MAX_UNKNOWN_WORDS &&
      clock.now() < deadline &&
      isWanted();

    const fetchAnswers = async (service: Translator, word: string): Promise<string[]> => {
      try {
        const answers = await service.translate(word, deck);
        if (answers.length === 0) unknownWords++;
        return answers;
      } catch (error) {
        failures++;
        cause = `the translation service ${error instanceof QuotaSpent ? 'has had too many requests' : 'is not working'}`;
        return [];
      }
    };

    const draw = async (): Promise<Card> => {
      for (let card = pile.next().value; card; card = pile.next().value) {
        if (!needsTranslation(card, policy)) return card;
        if (!translator) continue;
        const { word } = card;
        const fetched =
          translator.known(word, deck) ?? (mayAsk() ? await fetchAnswers(translator, word) : []);
        // What the deck lists stays right, whatever the service says.
        if (fetched.length > 0) return { word, answers: distinctWords([...fetched, ...card.answers]) };
      }
      throw new QuizzleError(
        'translation-failed',
        `Could not draw ${counted(count, 'word')} from ${deck.name}: ${cause}.`,
      );
    };

    const draws: Promise<Card>[] = [];
    while (draws.length < count) draws.push(draw());
    return Promise.all(draws);
  };
}
