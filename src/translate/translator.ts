import { join } from 'node:path';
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
import { QuotaSpent, type Service } from './service.js';
import type { ServiceName, TranslationSettings } from './settings.js';

const SERVICES: Record<ServiceName, Service> = { mymemory, libretranslate, apertium };
export const QUOTA_PAUSE_MS = 10 * 60_000;
const COMPLAINT_PAUSE_MS = 60_000;

export interface Translator {
  /** What the service said earlier, if it was asked. */
  known(word: string, languages: Languages): string[] | undefined;
  /** The fair answers; none if the word makes no question. Rejects if the service failed. */
  translate(word: string, languages: Languages): Promise<string[]>;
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
  const keyOf = (word: string, { from, to }: Languages) => `${name} ${from} ${to} ${word}`;
  const underWay = new Map<string, Promise<string[]>>();
  let pausedUntil = 0;
  let quietUntil = 0;

  const ask = async (word: string, languages: Languages): Promise<string[]> => {
    if (clock.now() < pausedUntil) throw new QuotaSpent('the allowance is spent');
    try {
      const { status, body } = await http.send(service.request(word, languages, settings));
      const answers = fairAnswers(word, service.read(status, body, word), languages);
      cache.set(keyOf(word, languages), answers);
      return answers;
    } catch (error) {
      if (error instanceof QuotaSpent) pausedUntil = clock.now() + QUOTA_PAUSE_MS;
      if (clock.now() >= quietUntil) {
        quietUntil = clock.now() + COMPLAINT_PAUSE_MS;
        log(`The translator (${name}) failed: ${printable(messageOf(error))}`);
      }
      throw error;
    }
  };

  return {
    known: (word, languages) => cache.get(keyOf(word, languages)),
    translate(word, languages) {
      const key = keyOf(word, languages);
      const answers = underWay.get(key) ?? ask(word, languages).finally(() => underWay.delete(key));
      underWay.set(key, answers);
      return answers;
    },
    async close() {
      quietUntil = Number.POSITIVE_INFINITY;
      await http.close();
      await cache.flushed();
    },
  };
}

/** A word whose best translation is itself (pizza, or an echo) makes no question. */
function fairAnswers(word: string, translations: string[], languages: Languages): string[] {
  const isEcho = (text: string) => !makesQuestion({ word, answers: [text] }, languages);
  // A service may pack several senses into one string: "dog, hound".
  const usable = distinctWords(translations.flatMap(splitSenses))
    .filter((text) => !faultOf(text))
    .slice(0, MAX_ANSWERS);
  return usable[0] === undefined || isEcho(usable[0]) ? [] : usable.filter((text) => !isEcho(text));
}
