import type { Clock } from '../base/clock.js';
import { excerpt } from '../base/text.js';
import type { MatchSettings } from '../domain/challenges/settings.js';
import { QuizzleError, type Reason } from '../protocol/errors.js';
import type { Card } from '../protocol/messages.js';
import { lacksAnswers } from '../words/deck.js';
import type { Languages } from '../words/languages.js';
import { distinctWords } from '../words/spelling.js';
import { Refusal } from './service.js';
import type { TranslatePolicy } from './settings.js';
import type { Asker, Translator } from './translator.js';

// Filling a match draws no more words for the service at any of these, and makes do with words that need no request.
// With a request's own timeout, the time comes to the 10 seconds of an invitation.
const ASKING_MS = 6000;
const SPARE_FAILURES = 10;
const MAX_UNKNOWN_WORDS = 200;

const MATCH_WAIT_MS = 30_000;
/** Long enough for a class that imports at once. */
const REQUEST_WAIT_MS = 180_000;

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
    let isRefused = false;
    let cause: Reason = translator ? 'translation-too-few' : 'translation-off';

    const mayAsk = () =>
      !isRefused &&
      failures < count + SPARE_FAILURES &&
      unknownWords < MAX_UNKNOWN_WORDS &&
      this.#clock.now() < deadline &&
      isWanted();

    // While a slow service does answer, the words that are drawn already keep their place in the queue.
    const asker = {
      owner: candidates,
      longestWaitMs: MATCH_WAIT_MS,
      isWanted: () => (failures === 0 ? isWanted() : mayAsk()),
    };

    const fetchAnswers = async (service: Translator, word: string): Promise<string[]> => {
      try {
        const answers = await service.translate(word, settings, asker);
        if (answers.length === 0) unknownWords++;
        return answers;
      } catch (error) {
        failures++;
        isRefused ||= error instanceof Refusal;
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
        deck: settings.deckName ?? settings.deck,
        cause: { id: cause, params: { from: settings.from, to: settings.to } },
      });
    };

    return Promise.all(top.map(draw));
  }

  /** The cards as a match would have them. One has no answers if none can be found. `owner` is who asks. */
  completeAll(cards: (Card | null)[], languages: Languages, owner: string): Promise<(Card | null)[]> {
    return untilOneFails(cards, owner, async (card, asker) => card && this.#complete(card, languages, asker));
  }

  async askable(card: Card, languages: Languages, owner: string): Promise<Card> {
    const completed = await this.#complete(card, languages, {
      owner,
      longestWaitMs: REQUEST_WAIT_MS,
      isWanted: () => true,
    });
    if (completed.answers.length > 0) return completed;
    throw new QuizzleError('unknown-word', 'word-untranslated', { word: excerpt(card.word) });
  }

  /** No answers means that the service knows none, other than the word itself. */
  translateAll(words: string[], languages: Languages, owner: string): Promise<Card[]> {
    return untilOneFails(words, owner, async (word, asker) => ({
      word,
      answers: await this.#translate(word, languages, asker),
    }));
  }

  async #complete(card: Card, languages: Languages, asker: Asker): Promise<Card> {
    if (!this.#needsService(card) || !this.#translator) return card;
    return withFetched(card, await this.#translate(card.word, languages, asker));
  }

  async #translate(word: string, { from, to }: Languages, asker: Asker): Promise<string[]> {
    const failure = (cause: Reason) =>
      new QuizzleError('translation-failed', 'cannot-translate', {
        word: excerpt(word),
        cause: { id: cause, params: { from, to } },
      });
    if (!this.#translator) throw failure('translation-off');
    return this.#translator.translate(word, { from, to }, asker).catch((error) => {
      throw failure(causeOf(error));
    });
  }

  #needsService(card: Card): boolean {
    return this.translatesAll || lacksAnswers(card);
  }
}

/** Once a request has failed, its words that still wait are not sent. */
function untilOneFails<Item, Result>(
  items: Item[],
  owner: string,
  translate: (item: Item, asker: Asker) => Promise<Result>,
): Promise<Result[]> {
  let isOver = false;
  const asker = { owner, longestWaitMs: REQUEST_WAIT_MS, isWanted: () => !isOver };
  return Promise.all(items.map((item) => translate(item, asker))).finally(() => {
    isOver = true;
  });
}

/** What the deck lists stays right, whatever the service says. */
function withFetched({ isPartial: _, ...card }: Card & { isPartial?: boolean }, fetched: string[]): Card {
  return { ...card, answers: distinctWords([...fetched, ...card.answers]) };
}

function causeOf(error: unknown): Reason {
  return error instanceof Refusal ? error.reason : 'translation-down';
}
