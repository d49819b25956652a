import type { Clock } from '../base/clock.js';
import { excerpt } from '../base/text.js';
import type { MatchSettings } from '../domain/challenges/settings.js';
import { QuizzleError, type Reason } from '../protocol/errors.js';
import type { Card } from '../protocol/messages.js';
import { lacksAnswers } from '../words/deck.js';
import type { Languages } from '../words/languages.js';
import { distinctWords } from '../words/spelling.js';
import { QuotaSpent } from './service.js';
import type { TranslatePolicy } from './settings.js';
import type { Translator } from './translator.js';

// Filling a match stops asking the service at any of these, and makes do with words that need no request.
// With the request's own timeout, the time comes to the 10 seconds of an invitation.
const ASKING_MS = 6000;
const SPARE_FAILURES = 10;
const MAX_UNKNOWN_WORDS = 200;

/** Gives cards their answers, from the translation service where the policy says so. */
export class CardTranslator {
  readonly translates: boolean;
  readonly translatesAll: boolean;
  /** Absent if translation is off. */
  readonly #translator: Translator | undefined;
  readonly #clock: Clock;

  constructor(policy: TranslatePolicy, translator: Translator | undefined, clock: Clock) {
    this.translates = translator !== undefined;
    this.translatesAll = policy === 'always';
    this.#translator = translator;
    this.#clock = clock;
  }

  /** A match's cards, the first of the candidates that have answers. `isWanted` lets it stop asking once the challenge is off. */
  async cardsFor(settings: MatchSettings, candidates: Card[], isWanted: () => boolean): Promise<Card[]> {
    const { words: count } = settings;
    const top = candidates.slice(0, count);
    if (!top.some((card) => this.#needsService(card))) return top;

    const translator = this.#translator;
    const deadline = this.#clock.now() + ASKING_MS;
    let drawn = 0;
    let failures = 0;
    let unknownWords = 0;
    let cause: Reason = translator ? 'translation-too-few' : 'translation-off';

    const mayAsk = () =>
      failures < count + SPARE_FAILURES &&
      unknownWords < MAX_UNKNOWN_WORDS &&
      this.#clock.now() < deadline &&
      isWanted();

    const fetchAnswers = async (service: Translator, word: string): Promise<string[]> => {
      try {
        const answers = await service.translate(word, settings);
        if (answers.length === 0) unknownWords++;
        return answers;
      } catch (error) {
        failures++;
        cause = causeOf(error);
        return [];
      }
    };

    const draw = async (): Promise<Card> => {
      for (let card = candidates[drawn++]; card; card = candidates[drawn++]) {
        if (!this.#needsService(card)) return card;
        if (!translator) continue;
        const fetched =
          translator.known(card.word, settings) ??
          (mayAsk() ? await fetchAnswers(translator, card.word) : []);
        if (fetched.length > 0) return withFetched(card, fetched);
      }
      throw new QuizzleError('translation-failed', 'cannot-draw', {
        words: count,
        deck: settings.deck,
        cause: { id: cause },
      });
    };

    return Promise.all(top.map(draw));
  }

  /** The card as a match would have it. It has no answers if none can be found. */
  async complete(card: Card, languages: Languages): Promise<Card> {
    if (!this.#needsService(card) || !this.#translator) return card;
    return withFetched(card, (await this.translate(card.word, languages)).answers);
  }

  async askable(card: Card, languages: Languages): Promise<Card> {
    const completed = await this.complete(card, languages);
    if (completed.answers.length > 0) return completed;
    throw new QuizzleError('unknown-word', 'word-untranslated', { word: excerpt(card.word) });
  }

  /** No answers means that the service knows none, other than the word itself. */
  async translate(word: string, languages: Languages): Promise<Card> {
    const failure = (cause: Reason) =>
      new QuizzleError('translation-failed', 'cannot-translate', {
        word: excerpt(word),
        cause: { id: cause },
      });
    if (!this.#translator) throw failure('translation-off');
    try {
      return {
        word,
        answers:
          this.#translator.known(word, languages) ?? (await this.#translator.translate(word, languages)),
      };
    } catch (error) {
      throw failure(causeOf(error));
    }
  }

  #needsService(card: Card): boolean {
    return this.translatesAll || lacksAnswers(card);
  }
}

/** What the deck lists stays right, whatever the service says. */
function withFetched({ word, answers }: Card, fetched: string[]): Card {
  return { word, answers: distinctWords([...fetched, ...answers]) };
}

function causeOf(error: unknown): Reason {
  return error instanceof QuotaSpent ? 'translation-quota-spent' : 'translation-down';
}
