import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { Clock } from '../base/clock.js';
import { type Log, messageOf } from '../base/failure.js';
import { printable } from '../base/text.js';
import { faultOf, MAX_ANSWERS } from '../words/cards.js';
import { makesQuestion } from '../words/judge.js';
import type { Languages } from '../words/languages.js';
import { splitSenses } from '../words/senses.js';
import { distinctWords } from '../words/spelling.js';
import { apertium } from './apertium.js';
import { TranslationCache } from './cache.js';
import { HttpService } from './http.js';
import { libretranslate } from './libretranslate.js';
import { mymemory } from './mymemory.js';
import { asInfinitive, queriesFor } from './queries.js';
import { isRefusal, parseLanguage, Refusal, type Service } from './service.js';
import type { ServiceName, TranslationSettings } from './settings.js';
import { Turns } from './turns.js';

const SERVICES: Record<ServiceName, Service> = { mymemory, libretranslate, apertium };
/** How long a spent allowance, or a refused pair of languages, is not tried again. */
export const REFUSAL_PAUSE_MS = 10 * 60_000;
const REMEMBERED_PAIRS = 1000;
const COMPLAINT_PAUSE_MS = 60_000;

export interface Asker {
  /** Words wait their turn by owner: a user, an address or a match. */
  owner: unknown;
  /** A word that is no longer wanted when its turn comes is not sent, and gets no answers. */
  isWanted(): boolean;
  /** A word whose turn comes later than this is refused. */
  longestWaitMs: number;
}

export interface Translator {
  /** What the service said earlier, if it was asked. */
  known(word: string, languages: Languages): string[] | undefined;
  /** The fair answers; none if the word makes no question. Rejects if the service failed. */
  translate(word: string, languages: Languages, asker: Asker): Promise<string[]>;
  close(): Promise<void>;
}

export async function openTranslator(
  settings: TranslationSettings,
  folder: string,
  clock: Clock,
  log: Log,
): Promise<Translator> {
  const name = settings.translator ?? 'mymemory';
  const service = SERVICES[name];
  const http = new HttpService(settings.translatorUrl ?? service.defaultUrl, clock);
  const cache = new TranslationCache(join(folder, 'translations.jsonl'), log);
  await cache.load();
  const keyOf = (query: string, { from, to }: Languages) => `${name} ${from} ${to} ${query}`;
  const turns = new Turns(service.mostAtOnce);
  const underWay = new Map<string, Promise<string[]>>();
  /** Until when each pair, in the service's own codes, counts as refused. */
  const refusedUntil = new LRUCache<string, number>({ max: REMEMBERED_PAIRS });
  /** By kind of failure, so that one kind does not keep another out of the log. */
  const quietUntil = new Map<string, number>();
  let pausedUntil = 0;
  let isClosed = false;

  /** Tries the service's codes for the two languages until it takes a pair of them. */
  const send = async (query: string, languages: Languages): Promise<string[]> => {
    let explanation = 'it has refused that before';
    for (const to of service.codesFor(parseLanguage(languages.to))) {
      for (const from of service.codesFor(parseLanguage(languages.from))) {
        if (clock.now() < (refusedUntil.get(`${from} ${to}`) ?? 0)) continue;
        try {
          const { status, body } = await http.send(service.request(query, { from, to }, settings));
          return service.read(status, body, query);
        } catch (error) {
          if (!isRefusal(error, 'translation-pair-refused')) throw error;
          refusedUntil.set(`${from} ${to}`, clock.now() + REFUSAL_PAUSE_MS);
          explanation = error.message;
        }
      }
    }
    throw new Refusal('translation-pair-refused', `${languages.from} to ${languages.to}: ${explanation}`);
  };

  const ask = async (query: string, languages: Languages): Promise<string[]> => {
    if (clock.now() < pausedUntil) throw new Refusal('translation-quota-spent', 'the allowance is spent');
    try {
      const answers = fairAnswers(query, await send(query, languages), languages);
      cache.set(keyOf(query, languages), answers);
      return answers;
    } catch (error) {
      if (isRefusal(error, 'translation-quota-spent')) pausedUntil = clock.now() + REFUSAL_PAUSE_MS;
      const kind = error instanceof Refusal ? error.reason : 'outage';
      if (!isClosed && clock.now() >= (quietUntil.get(kind) ?? 0)) {
        quietUntil.set(kind, clock.now() + COMPLAINT_PAUSE_MS);
        log(`The translator (${name}) failed: ${printable(messageOf(error))}`);
      }
      throw error;
    }
  };

  const askInTurn = (query: string, languages: Languages, { owner, isWanted, longestWaitMs }: Asker) => {
    const key = keyOf(query, languages);
    const begun = () => cache.get(key) ?? underWay.get(key);
    const deadline = clock.now() + longestWaitMs;
    const askUnlessBegun = async () => {
      const earlier = begun();
      if (earlier || isClosed || !isWanted()) return earlier ?? [];
      if (clock.now() > deadline) throw new Refusal('translation-busy', 'too many words are waiting');
      const answers = ask(query, languages).finally(() => underWay.delete(key));
      underWay.set(key, answers);
      return answers;
    };
    return begun() ?? turns.run(owner, askUnlessBegun);
  };

  /** Joins the answers to the forms of a word. Undefined if the cache lacks one that is needed. */
  const known = (word: string, languages: Languages): string[] | undefined => {
    const all: string[] = [];
    for (const queries of queriesFor(word, languages.from)) {
      for (const query of queries) {
        const answers = cache.get(keyOf(query, languages));
        if (!answers) return undefined;
        all.push(...answers.map((answer) => asInfinitive(answer, query, languages)));
        if (answers.length > 0) break;
      }
    }
    return distinctWords(all)
      .filter((answer) => makesQuestion({ word, answers: [answer] }, languages))
      .slice(0, MAX_ANSWERS);
  };

  return {
    known,
    async translate(word, languages, asker) {
      const askForm = async (queries: string[]) => {
        for (const query of queries) if ((await askInTurn(query, languages, asker)).length > 0) return;
      };
      await Promise.all(queriesFor(word, languages.from).map(askForm));
      return known(word, languages) ?? [];
    },
    async close() {
      isClosed = true;
      await http.close();
      await cache.flushed();
    },
  };
}

/** A word whose best translation is itself (pizza, or an echo) makes no question. */
function fairAnswers(word: string, translations: string[], languages: Languages): string[] {
  const isEcho = (text: string) => !makesQuestion({ word, answers: [text] }, languages);
  // A service may pack several senses into one string: "dog, hound".
  const usable = distinctWords(translations.flatMap((text) => splitSenses(text, languages.to)))
    .filter((text) => !faultOf(text))
    .slice(0, MAX_ANSWERS);
  return usable[0] === undefined || isEcho(usable[0]) ? [] : usable.filter((text) => !isEcho(text));
}
