import { once } from 'node:events';
import type { Judging } from '../words/judge.js';
import { baseLanguage, type Languages } from '../words/languages.js';
import { LEXICON_LANGUAGES, Lexicon } from '../words/lexicon.js';
import { startWorker } from './job-client.js';

const lexicons = new Map<string, Promise<Lexicon>>();

/** What the judge needs for a deck. A word list is read once, by a thread that then ends and frees its memory. */
export async function judgingFor({ from, to }: Languages): Promise<Judging> {
  const language = LEXICON_LANGUAGES.find((each) => each === baseLanguage(to));
  if (!language) return { from, to };
  let lexicon = lexicons.get(language);
  if (!lexicon) {
    const worker = startWorker('./lexicon-worker.js', language);
    lexicon = once(worker, 'message').then(([hashes]) => new Lexicon(hashes));
    // A stopping server should not wait for the word list.
    worker.unref();
    lexicon.catch(() => lexicons.delete(language));
    lexicons.set(language, lexicon);
  }
  return { from, to, lexicon: await lexicon };
}
