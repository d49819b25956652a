import { once } from 'node:events';
import { Precomputed } from '../storage/precomputed.js';
import type { Judging } from '../words/judge.js';
import { baseLanguage } from '../words/languages.js';
import { LEXICON_LANGUAGES, Lexicon } from '../words/lexicon.js';
import { startWorker } from './job-client.js';

const lexicons = new Map<string, Promise<Lexicon>>();

/** What the judge needs for a deck. A word list is read once. */
export async function judgingFor({
  from,
  to,
  strict,
}: Omit<Judging, 'lexicon' | 'rulings'>): Promise<Judging> {
  const language = LEXICON_LANGUAGES.find((each) => each === baseLanguage(to));
  if (!language) return { from, to, strict };
  let lexicon = lexicons.get(language);
  if (!lexicon) {
    lexicon = readLexicon(language);
    lexicon.catch(() => lexicons.delete(language));
    lexicons.set(language, lexicon);
  }
  return { from, to, strict, lexicon: await lexicon };
}

/** Unless the build has read the word list, a thread does, which then ends and frees its memory. */
async function readLexicon(language: string): Promise<Lexicon> {
  const stored = new Precomputed().read<number[]>(`lexicon-${language}`);
  if (stored) return new Lexicon(new Float64Array(stored));
  const worker = startWorker('./lexicon-worker.js', language);
  const message = once(worker, 'message');
  // A stopping server should not wait for the word list.
  worker.unref();
  return new Lexicon((await message)[0]);
}
